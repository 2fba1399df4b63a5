// True distances to the outlines near a spot, from the point and cell buffers alone.
//
// An outline within a cell of the spot runs along one of the twelve cell edges that touch its cell's corners.
// The border mask says which of those may be borders, and each is followed through its points.
//
// Loops in these files test at their end where they can: a software renderer runs the body of a `for` once too often.

const float FAR = 4.0;  // cells

// One piece's outline, as seen from a spot.
struct Outline {
    ivec2 contents;  // region and piece
    ivec2 cell;      // the piece's cell that is nearest
    float depth;     // how far inside it the spot lies; negative outside
    vec2 inward;     // shorter than 1 where sides meet, which rounds the ridge between them
};

struct Outlines {
    Outline own;
    Outline nearest;  // of the other stitched pieces; piece 0 if there is none
    Outline second;
};

// An outline while its edges are being gathered.
struct Gathered {
    ivec4 owner;  // contents and cell
    vec4 sums;    // xy: weighted inward normals; z: their weight; w: the least squared distance
};

// Each turn around the cell has three edges: the cell's own side, then the two that leave the corner at its end.
// This gives a bit for each edge that has a neighbour of the border mask beside it.
int edges_of(int mask) {
    int around = mask | (mask << 8);
    int edges = 0;
    for (int turn = 0; turn < 4; turn++) {
        int three = around >> (2 * turn);
        edges |= ((three & 1) | (int((three & 3) != 0) << 1) | (int((three & 6) != 0) << 2)) << (3 * turn);
    }
    return edges;
}

// Take the lowest edge out of `edges`. xy: the cell on its left; zw: the way across it.
ivec4 take_edge(inout int edges, ivec2 cell) {
    int edge = int(log2(float(edges & -edges)) + 0.5);
    edges &= edges - 1;
    int turn = (edge * 11) >> 5;  // a third
    ivec2 side = ivec2(1 - (turn & 1), turn & 1) * (1 - (turn & 2));
    ivec2 ahead = turned_left(side);
    int kind = edge - 3 * turn;
    return kind == 0 ? ivec4(cell, side) : (kind == 1 ? ivec4(cell + side, ahead) : ivec4(cell + ahead, side));
}

// As Gathered.sums, for the piece on the edge's left.
vec4 edge_sums(vec2 position, ivec4 edge) {
    int count = int(grid_size.z);
    ivec2 index = side_end(edge.xy, edge.zw) * count;
    vec2 end = grid_point(index);
    vec4 sums = vec4(0.0, 0.0, 0.0, FAR * FAR);
    do {
        index -= turned_left(edge.zw);
        vec2 start = grid_point(index);
        float squared = squared_distance_to_segment(position - start, end - start);
        float weight = 1.0 / ((squared + 0.004) * (squared + 0.004));
        sums = vec4(sums.xyz + vec3(left_of(end - start), distance(end, start)) * weight, min(sums.w, squared));
        end = start;
        count--;
    } while (count > 0);
    return sums;
}

Gathered nothing_gathered(ivec4 owner) {
    Gathered gathered;
    gathered.owner = owner;
    gathered.sums = vec4(0.0, 0.0, 1e-9, FAR * FAR);
    return gathered;
}

void gather(inout Gathered gathered, ivec4 owner, vec4 sums) {
    if (owner.y == gathered.owner.y) {
        gathered.owner = sums.w < gathered.sums.w ? owner : gathered.owner;
        gathered.sums = vec4(gathered.sums.xyz + sums.xyz, min(gathered.sums.w, sums.w));
    }
}

// Only the two nearest of the other pieces are kept.
void gather_other(inout Gathered nearest, inout Gathered second, ivec4 owner, vec4 sums) {
    if (owner.y != nearest.owner.y && owner.y != second.owner.y && sums.w < second.sums.w) {
        second = nothing_gathered(owner);
    }
    gather(nearest, owner, sums);
    gather(second, owner, sums);
    if (second.sums.w < nearest.sums.w) {
        Gathered further = nearest;
        nearest = second;
        second = further;
    }
}

Outline outline_of(Gathered gathered, float side) {
    Outline outline;
    outline.contents = gathered.owner.xy;
    outline.cell = gathered.owner.zw;
    outline.depth = sqrt(gathered.sums.w) * side;
    outline.inward = gathered.sums.xy / gathered.sums.z;
    return outline;
}

Outlines find_outlines(vec2 position, ivec2 cell, ivec2 contents, int mask) {
    Gathered own = nothing_gathered(ivec4(contents, cell));
    Gathered nearest = nothing_gathered(ivec4(0));
    Gathered second = nothing_gathered(ivec4(0));
    if (mask != 0) {
        int edges = edges_of(mask);
        do {
            ivec4 edge = take_edge(edges, cell);
            ivec4 left = ivec4(cell_contents(edge.xy), edge.xy);
            ivec4 right = ivec4(cell_contents(edge.xy + edge.zw), edge.xy + edge.zw);
            if (left.y != right.y) {
                vec4 for_left = edge_sums(position, edge);
                vec4 for_right = vec4(-for_left.xy, for_left.zw);
                gather(own, left, for_left);
                gather(own, right, for_right);
                if (left.y != contents.y && left.y != 0) {
                    gather_other(nearest, second, left, for_left);
                }
                if (right.y != contents.y && right.y != 0) {
                    gather_other(nearest, second, right, for_right);
                }
            }
        } while (edges != 0);
    }
    Outlines found;
    found.own = outline_of(own, 1.0);
    found.own.cell = cell;
    found.nearest = outline_of(nearest, -1.0);
    found.second = outline_of(second, -1.0);
    return found;
}

// Whether the way from a position in the cell to a target near it crosses a piece's outline an odd number of times.
// This is exact, so all fragments of a knot agree on where its anchor lies.
bool crosses_outline(vec2 position, ivec2 cell, int mask, int piece, vec2 target) {
    bool odd = false;
    vec2 path = target - position;
    int edges = edges_of(mask);
    while (edges != 0) {
        ivec4 edge = take_edge(edges, cell);
        if ((cell_contents(edge.xy).y == piece) != (cell_contents(edge.xy + edge.zw).y == piece)) {
            int count = int(grid_size.z);
            ivec2 index = side_end(edge.xy, edge.zw) * count;
            vec2 a = grid_point(index) - position;
            do {
                index -= turned_left(edge.zw);
                vec2 b = grid_point(index) - position;
                bool straddles = (dot(left_of(path), a) > 0.0) != (dot(left_of(path), b) > 0.0);
                bool between = (dot(left_of(b - a), -a) > 0.0) != (dot(left_of(b - a), path - a) > 0.0);
                odd = odd != (straddles && between);
                a = b;
                count--;
            } while (count > 0);
        }
    }
    return odd;
}
