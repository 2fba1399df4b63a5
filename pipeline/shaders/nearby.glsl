// The outlines near a fragment.

Outline interpolated_outline(ivec2 contents, ivec2 cell, vec3 measures) {
    Outline outline;
    outline.contents = contents;
    outline.cell = cell;
    outline.inward = measures.xy;
    outline.depth = measures.z;
    return outline;
}

// The mask without the neighbours on the far sides of the cell, whose outlines are too distant to matter.
int near_neighbours(int mask, vec2 within_cell) {
    int across = within_cell.x < 0.3 ? 0x83 : (within_cell.x > 0.7 ? 0x38 : 0);
    int along = within_cell.y < 0.3 ? 0x0E : (within_cell.y > 0.7 ? 0xE0 : 0);
    return mask & ~(across | along);
}

// Beside a smooth outline the vertex stage's distances do. Corners and junctions are searched again for each fragment.
Outlines outlines_at(Spot spot) {
    Outlines found;
    found.own = interpolated_outline(spot.owners.xy, spot.cells.xy, spot.own.xyz);
    found.nearest = interpolated_outline(spot.owners.zw, spot.cells.zw, spot.nearest);
    found.second = interpolated_outline(ivec2(0), ivec2(0), vec3(0.0, 0.0, -FAR));
    if (spot.own.w + fwidth(spot.own.w) > 0.0) {  // also on the very edge of such a triangle
        int mask = near_neighbours(spot.mask, spot.place - vec2(spot.cells.xy));
        found = find_outlines(spot.position.xy, spot.cells.xy, spot.owners.xy, mask);
    }
    return found;
}

// Move the nearest neighbour into the first place.
void drop_first(inout Outlines outlines) {
    outlines.own = outlines.nearest;
    outlines.nearest = outlines.second;
    outlines.second.depth = -FAR;
}
