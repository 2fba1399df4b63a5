// Noise that is the same on every GPU: it is built on integer hashing, not on the sine of large numbers.

// From 0 to 1.
float hash(int a, int b) {
    uint mixed = uint(a) * 0x2C1B3C6Du + uint(b) * 0x297A2D39u;
    mixed = (mixed ^ (mixed >> 15u)) * 0x5BD1E995u;
    mixed = (mixed ^ (mixed >> 13u)) * 0x1B873593u;
    return float(mixed >> 8u) / 16777216.0;
}

// Perlin's gradient noise along one yarn, from -1 to 1. Each yarn has its own phase, or all would be 0 together.
float yarn_noise(int yarn, float along) {
    float x = along + hash(yarn, -1);
    int whole = int(floor(x));
    float f = fract(x);
    float fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    return 4.0 * mix((hash(yarn, whole) - 0.5) * f, (hash(yarn, whole + 1) - 0.5) * (f - 1.0), fade);
}

// 1 while a detail of this size spans a few pixels, and 0 once it is finer than two.
float visible(float size, float pixel) {
    return 1.0 - smoothstep(0.3 * size, 0.7 * size, pixel);
}
