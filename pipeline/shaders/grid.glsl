// The vertex stage: from a vertex ID to a corner of a primitive, with no mesh.

const float PILLOW_REACH = 1.5;  // cells from the outline over which a pillow flattens

struct GridVertex {
    vec3 position;
    vec2 place;
    vec4 axes;    // the change of position for a cell along the lattice's x (xy) and y (zw)
    vec2 tilt;    // the gradient of z
    vec3 pillow;  // xy: the way up the pillow, 1 long at the outline; z: the rough distance to the outline
    ivec2 cell;
    int mask;
};

// A bit for each neighbour that belongs to another piece: bit 0 is to the right, and on anticlockwise.
int border_mask(ivec2 cell, int piece) {
    int mask = 0;
    ivec2 side = ivec2(1, 0);
    for (int turn = 0; turn < 4; turn++) {
        mask |= int(cell_contents(cell + side).y != piece) << (2 * turn);
        mask |= int(cell_contents(cell + side + turned_left(side)).y != piece) << (2 * turn + 1);
        side = turned_left(side);
    }
    return mask;
}

// Bit x + 4 y says whether the cell at first + (x, y) belongs to the piece.
int piece_window(ivec2 first, int piece) {
    int window = 0;
    for (int bit = 0; bit < 16; bit++) {
        window |= int(cell_contents(first + ivec2(bit & 3, bit >> 2)).y == piece) << bit;
    }
    return window;
}

// A pillow is broad and soft, so chords of the cell edges stand in for the outline. Their inward normals are
// averaged by nearness, which rounds the ridge where two sides meet. The answer depends only on the point and the
// piece, so cells agree where they touch.
vec3 pillow_at(vec2 position, vec2 place, int piece) {
    ivec2 first = ivec2(floor(place + 0.5)) - ivec2(2);
    int window = piece_window(first, piece);
    int edges = ((window ^ (window >> 1)) & 0x7777) | (((window ^ (window >> 4)) & 0x0FFF) << 16);
    float nearest = PILLOW_REACH;
    vec2 inward = vec2(0.0);
    float total = 1e-4;
    for (int bit = 0; (edges >> bit) != 0; bit++) {
        if (((edges >> bit) & 1) != 0) {
            ivec2 side = bit < 16 ? ivec2(1, 0) : ivec2(0, 1);
            ivec2 end = side_end(first + ivec2(bit & 3, (bit >> 2) & 3), side);
            vec2 start = corner_position(end - turned_left(side));
            vec2 chord = corner_position(end) - start;
            float gap = sqrt(squared_distance_to_segment(position - start, chord));
            float weight = max(1.0 - gap / PILLOW_REACH, 0.0) / (gap + 0.25);
            weight *= weight;
            inward += left_of(chord) * weight * (((window >> (bit & 15)) & 1) != 0 ? 1.0 : -1.0);
            total += length(chord) * weight;
            nearest = min(nearest, gap);
        }
    }
    return vec3(inward / total * (1.0 - nearest / PILLOW_REACH), nearest);
}

GridVertex grid_vertex(int id) {
    int subdivisions = int(grid_size.z);
    int a_row = (int(grid_size.x) + 2) * subdivisions;
    int number = id / 6;
    ivec2 primitive = ivec2(number % a_row, number / a_row);
    // The corners (0,0) (1,0) (0,1), then (0,1) (1,0) (1,1), as bits.
    ivec2 index = primitive + ivec2((0x32 >> (id % 6)) & 1, (0x2C >> (id % 6)) & 1) - ivec2(subdivisions);

    GridVertex corner;
    corner.cell = primitive / subdivisions - ivec2(1);
    corner.position = point_position(index);
    corner.place = vec2(index) / grid_size.z;

    vec3 along_x = (point_position(index + ivec2(1, 0)) - point_position(index - ivec2(1, 0))) * grid_size.z * 0.5;
    vec3 along_y = (point_position(index + ivec2(0, 1)) - point_position(index - ivec2(0, 1))) * grid_size.z * 0.5;
    vec3 normal = cross(along_x, along_y);
    corner.axes = vec4(along_x.xy, along_y.xy);
    corner.tilt = -normal.xy / max(normal.z, 0.05);

    int piece = cell_contents(corner.cell).y;
    corner.mask = border_mask(corner.cell, piece);
    corner.pillow = pillow_at(corner.position.xy, corner.place, piece);
    return corner;
}
