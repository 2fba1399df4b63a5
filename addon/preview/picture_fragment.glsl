void main() {
    out_color = texture(picture, uv) * vec4(1.0, 1.0, 1.0, size_and_opacity.z);
}
