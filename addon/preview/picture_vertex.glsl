void main() {
    uv = corner;
    gl_Position = to_clip * vec4(corner * size_and_opacity.xy, 0.0, 1.0);
}
