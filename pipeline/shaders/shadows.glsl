// The shadows of a piece on what lies beside and under it. Each is a pair: the shares that are blocked of all light,
// and of the main light.

const float OVERHANG = 0.07;       // cells by which threads pass their outline
const float THREAD_REACH = 0.18;   // cells outside a piece past which only its shadow is left of cut threads
const float STITCH_REACH = 0.42;   // and past which it has no effect on other threads
const float SHADOW_REACH = 0.55;   // and none on the cloth
const float EDGE_HEIGHT = 0.22;    // cells: what casts the shadow of a piece's edge
const float STITCH_HEIGHT = 0.13;  // cells: what casts the shadow of a single stitch
const float ROW_GLOOM = 0.15;      // cells past the last open row over which the cloth lightens

// Between the stitches of an open fill it is the darker the closer they stand. Past the outline that fades out.
float gloom(Outline outline, float mean_coverage) {
    return 0.85 * smoothstep(0.25, 1.0, mean_coverage) * smoothstep(-0.15, 0.15, outline.depth);
}

// Shadows of single stitches come from two looks: straight down for contact, and towards the light.
vec2 towards_light(Lay lay, int look) {
    return into_frame(lay.along, to_sun()) * STITCH_HEIGHT * float(look);
}

vec2 blocked_at(Style style, Lay lay, int look) {
    float coverage = read_caster(lay.uv + towards_light(lay, look), style.layer, max(lay.level, 3.0)).y;
    return coverage * (look == 0 ? vec2(0.88, 0.0) : vec2(0.25, 0.85));
}

// Between coarse stitches the cloth is hemmed in by thread, and takes more of its colour.
vec3 bounce(Style style) {
    return style.color * (style.kind >= KIND_WHOLE ? 2.4 : 1.0);
}

vec2 both_block(vec2 a, vec2 b) {
    return a + b - a * b;
}

// Close by, the shadow follows the ends of single threads, which lie `depth` away. Further off it follows the outline.
vec2 piece_edge_shadow(Outline outline, Style style, float depth, float pixel) {
    float gap = max(-mix(depth, outline.depth + OVERHANG, smoothstep(0.0, THREAD_REACH, -outline.depth)), 0.0);
    float height = EDGE_HEIGHT * (1.0 + 0.3 * min(style.padding, 1.0));
    return edge_shadow(gap, outline.inward, height, SHADOW_REACH - OVERHANG, pixel);
}

// Whether stitches stand where a shadow would come from, softly, since their own ends would give it hard edges.
float stitched_towards_light(Outline outline, Style style) {
    return smoothstep(-0.08, 0.1, outline.depth + dot(outline.inward, to_sun()) * STITCH_HEIGHT * style.scale);
}

vec2 row_shadow(Outline outline, Style style, Lay lay, float depth, float mean_coverage) {
    float kept = smoothstep(0.0, 0.15, depth) * smoothstep(-0.1, 0.1, outline.depth);
    float off_row = (0.5 - abs(fract(lay.uv.x) - 0.5)) * style.scale;  // where this row is dropped, from the next
    float among_rows = max(kept, 1.0 - smoothstep(0.0, ROW_GLOOM, off_row + 0.3 * ROW_GLOOM));
    vec2 blocked = both_block(vec2(gloom(outline, mean_coverage) * among_rows, 0.0), blocked_at(style, lay, 0) * kept);
    return both_block(blocked, blocked_at(style, lay, 1) * stitched_towards_light(outline, style) * among_rows);
}
