void main() {
    out_color = wire_color;
}
