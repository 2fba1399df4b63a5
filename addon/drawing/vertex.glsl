// Blender's vertex stage: hand on what the shared code finds.

void main() {
    Spot spot = grid_vertex(gl_VertexID);
    VARYINGS;
    gl_Position = to_clip * vec4(spot.position, 1.0);
}
