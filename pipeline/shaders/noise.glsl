// Noise that is the same on every GPU: it is built on integer hashing, not on the sine of large numbers.

// Two numbers from 0 to 1.
vec2 hash(int a, int b) {
    uint mixed = uint(a) * 0x2C1B3C6Du + uint(b) * 0x297A2D39u;
    mixed = (mixed ^ (mixed >> 15u)) * 0x5BD1E995u;
    mixed = (mixed ^ (mixed >> 13u)) * 0x1B873593u;
    return vec2(float(mixed >> 16u), float((mixed ^ (mixed >> 11u)) & 0xFFFFu)) / 65536.0;
}

// 1 while a detail of this size spans a few pixels, and 0 once it is finer than two.
float visible(float size, float pixel) {
    return 1.0 - smoothstep(0.25 * size, 0.5 * size, pixel);
}

// Perlin's gradient noise along line number `line`, from -1 to 1. Lines with different numbers are unrelated.
float gradient_noise(int line, float x) {
    int whole = int(floor(x));
    float f = fract(x);
    float fade = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    return 4.0 * mix((hash(line, whole).x - 0.5) * f, (hash(line, whole + 1).x - 0.5) * (f - 1.0), fade);
}

// The drift in shade along one yarn, by a region's TEXEL_DRIFT. Each yarn has its own phase: gradient noise is 0 at whole
// numbers, which would otherwise show as bands across the cloth.
float yarn_drift(int yarn, float along, vec4 drift, float pixel) {
    float phase = fract(float(yarn & 1023) * 0.618034);
    float amplitude = drift.x;
    float wavelength = drift.y;
    float sum = 0.0;
    int octave = 0;
    do {
        sum += amplitude * visible(wavelength, pixel) * gradient_noise(yarn + octave * 7919, along / wavelength + phase);
        amplitude *= drift.w;
        wavelength *= 0.5;
        octave++;
    } while (octave < int(drift.z));
    return sum;
}

// From -1 to 1, eased from one short segment of a yarn to the next.
float segment_noise(int yarn, float along, float segment, float pixel) {
    if (pixel > 0.5 * segment) {
        return 0.0;
    }
    float x = along / segment;
    int whole = int(floor(x));
    float value = mix(hash(yarn, whole).y, hash(yarn, whole + 1).y, smoothstep(0.0, 1.0, fract(x)));
    return (2.0 * value - 1.0) * visible(segment, pixel);
}
