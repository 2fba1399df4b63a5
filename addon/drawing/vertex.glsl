// Blender's vertex stage: hand on what the shared code finds.

void main() {
    GridVertex corner = grid_vertex(gl_VertexID);
    spot_position = corner.position;
    spot_place_tilt = vec4(corner.place, corner.tilt);
    spot_axes = corner.axes;
    spot_pillow = corner.pillow;
    spot_cell_mask = ivec3(corner.cell, corner.mask);
    gl_Position = to_clip * vec4(corner.position, 1.0);
}
