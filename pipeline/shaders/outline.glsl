// True distances to the outlines near a fragment, from the point and cell buffers alone.
//
// An outline within a cell of the fragment runs along one of the twelve cell edges that touch its cell's corners.
// The border mask says which of those are borders, and each is followed through its points.

const float FAR = 4.0;  // cells

struct Spot {
    vec3 position;
    vec2 place;
    vec4 axes;
    vec2 tilt;
    vec3 pillow;
    ivec2 cell;
    int mask;
    float pixel;  // its width, in cells
};

// One piece's outline, as seen from a fragment.
struct Outline {
    ivec2 contents;  // region and piece
    ivec2 cell;      // the piece's cell that is nearest
    float depth;     // how far inside it the fragment lies; negative outside
    vec2 inward;     // shorter than 1 where sides meet, which rounds the ridge between them
    float weight;
};

struct Outlines {
    Outline own;
    Outline nearest;  // of the other stitched pieces; piece 0 if there is none
    Outline second;
};

Outline no_outline(ivec2 contents) {
    Outline outline;
    outline.contents = contents;
    outline.cell = ivec2(0);
    outline.depth = FAR;
    outline.inward = vec2(0.0);
    outline.weight = 1e-9;
    return outline;
}

// The cell edge from a corner along `way`, as the outline of what lies on its left.
// Until `finished`, depth is unsigned and inward is a weighted sum.
Outline edge_outline(vec2 position, ivec2 corner, ivec2 way) {
    Outline edge = no_outline(ivec2(0));
    int subdivisions = int(grid_size.z);
    vec2 start = point_position(corner * subdivisions).xy;
    float nearest = FAR * FAR;
    for (int count = 1; count <= subdivisions; count++) {
        vec2 segment = point_position(corner * subdivisions + way * count).xy - start;
        float squared = squared_distance_to_segment(position - start, segment);
        float weight = 1.0 / ((squared + 0.004) * (squared + 0.004));
        edge.inward += left_of(segment) * weight;
        edge.weight += length(segment) * weight;
        nearest = min(nearest, squared);
        start += segment;
    }
    edge.depth = sqrt(nearest);
    return edge;
}

void extend(inout Outline outline, Outline edge, float side) {
    outline.cell = edge.depth < outline.depth ? edge.cell : outline.cell;
    outline.depth = min(outline.depth, edge.depth);
    outline.inward += edge.inward * side;
    outline.weight += edge.weight;
}

// Add an edge to the outline of the piece on one side of it, keeping only the two nearest of the other pieces.
void credit(inout Outlines found, ivec2 contents, Outline edge, float side) {
    if (contents.y == found.own.contents.y) {
        extend(found.own, edge, side);
    } else if (contents.y == found.nearest.contents.y && contents.y != 0) {
        extend(found.nearest, edge, side);
    } else if (contents.y != 0) {
        if (contents.y != found.second.contents.y && edge.depth < found.second.depth) {
            found.second = no_outline(contents);
        }
        if (contents.y == found.second.contents.y) {
            extend(found.second, edge, side);
        }
        if (found.second.depth < found.nearest.depth) {
            Outline further = found.nearest;
            found.nearest = found.second;
            found.second = further;
        }
    }
}

// The cell on the left of edge 0 to 11 (xy) and the way across that edge (zw). Each turn around the fragment's cell
// has the cell's own side, then the two edges that leave the corner at that side's end.
ivec4 cell_edge(ivec2 cell, int edge) {
    int turn = edge / 3;
    ivec2 side = ivec2(1 - (turn & 1), turn & 1) * (1 - (turn & 2));
    ivec2 ahead = turned_left(side);
    int kind = edge - 3 * turn;
    return kind == 0 ? ivec4(cell, side) : (kind == 1 ? ivec4(cell + side, ahead) : ivec4(cell + ahead, side));
}

// Whether the edge has another piece on either side, by the mask alone.
bool may_be_border(int mask, int edge) {
    int turn = edge / 3;
    int kind = edge - 3 * turn;
    return (((mask | (mask << 8)) >> (2 * turn)) & (kind == 0 ? 1 : (kind == 1 ? 3 : 6))) != 0;
}

Outline finished(Outline outline, float side) {
    outline.depth *= side;
    outline.inward /= outline.weight;
    return outline;
}

Outlines find_outlines(Spot spot) {
    Outlines found;
    found.own = no_outline(cell_contents(spot.cell));
    found.nearest = no_outline(ivec2(0));
    found.second = no_outline(ivec2(0));
    for (int index = 0; index < 12 && spot.mask != 0; index++) {
        if (may_be_border(spot.mask, index)) {
            ivec4 edge = cell_edge(spot.cell, index);
            ivec2 left = cell_contents(edge.xy);
            ivec2 right = cell_contents(edge.xy + edge.zw);
            if (left.y != right.y) {
                ivec2 way = turned_left(edge.zw);
                Outline outline = edge_outline(spot.position.xy, side_end(edge.xy, edge.zw) - way, way);
                outline.cell = edge.xy;
                credit(found, left, outline, 1.0);
                outline.cell = edge.xy + edge.zw;
                credit(found, right, outline, -1.0);
            }
        }
    }
    found.own.cell = spot.cell;
    found.own = finished(found.own, 1.0);
    found.nearest = finished(found.nearest, -1.0);
    found.second = finished(found.second, -1.0);
    return found;
}

// Whether a position near the fragment lies in the piece: the way to it crosses the outline an odd number of times.
// This is exact, so all fragments of a knot agree on it.
bool lies_in(Spot spot, Outline outline, vec2 target) {
    bool inside = outline.depth > 0.0;
    vec2 path = target - spot.position.xy;
    int subdivisions = int(grid_size.z);
    for (int index = 0; index < 12 && dot(path, path) > outline.depth * outline.depth; index++) {
        ivec4 edge = cell_edge(spot.cell, index);
        int piece = outline.contents.y;
        if ((cell_contents(edge.xy).y == piece) != (cell_contents(edge.xy + edge.zw).y == piece)) {
            ivec2 end = side_end(edge.xy, edge.zw) * subdivisions;
            vec2 a = point_position(end).xy - spot.position.xy;
            for (int count = 1; count <= subdivisions; count++) {
                vec2 b = point_position(end - turned_left(edge.zw) * count).xy - spot.position.xy;
                bool straddles = (dot(left_of(path), a) > 0.0) != (dot(left_of(path), b) > 0.0);
                bool between = (dot(left_of(b - a), -a) > 0.0) != (dot(left_of(b - a), path - a) > 0.0);
                inside = inside != (straddles && between);
                a = b;
            }
        }
    }
    return inside;
}

// Move the nearest neighbour into the first place.
void drop_first(inout Outlines outlines) {
    outlines.own = outlines.nearest;
    outlines.nearest = outlines.second;
    outlines.second.depth = -FAR;
}
