// What the vertex stage hands to the fragment stage. A host passes each field as a varying of the same type.

const float PILLOW_REACH = 1.5;  // cells from the outline over which a pillow flattens

struct Spot {
    vec3 position;
    vec2 place;
    vec4 axes;      // the change of position for a cell along the lattice's x (xy) and y (zw)
    vec2 tilt;      // the gradient of z
    vec3 pillow;    // xy: the way up the pillow, 1 long at the outline; z: the rough distance to the outline
    vec4 own;       // the own outline's inward and depth; w: above 0 where outlines cannot be interpolated
    vec3 nearest;   // the same of the nearest neighbour's
    ivec4 owners;   // flat: the cell's region and piece, then the nearest neighbour's
    ivec4 cells;    // flat: the cell, then the nearest neighbour's
    int mask;       // flat: the border mask
    float pixel;    // the fragment stage's own: the width of a pixel, in cells
};

Outline interpolated_outline(ivec2 contents, ivec2 cell, vec3 measures) {
    Outline outline;
    outline.contents = contents;
    outline.cell = cell;
    outline.inward = measures.xy;
    outline.depth = measures.z;
    return outline;
}

// Beside a smooth outline the vertex stage's distances do. Corners and junctions are searched again for each fragment.
Outlines outlines_at(Spot spot) {
    Outlines found;
    found.own = interpolated_outline(spot.owners.xy, spot.cells.xy, spot.own.xyz);
    found.nearest = interpolated_outline(spot.owners.zw, spot.cells.zw, spot.nearest);
    found.second = interpolated_outline(ivec2(0), ivec2(0), vec3(0.0, 0.0, -FAR));
    if (spot.own.w > 0.0) {
        found = find_outlines(spot.position.xy, spot.cells.xy, spot.owners.xy, spot.mask);
    }
    return found;
}

// Move the nearest neighbour into the first place.
void drop_first(inout Outlines outlines) {
    outlines.own = outlines.nearest;
    outlines.nearest = outlines.second;
    outlines.second.depth = -FAR;
}
