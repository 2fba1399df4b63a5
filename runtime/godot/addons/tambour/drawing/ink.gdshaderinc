// What is drawn on the cloth for a player: a wash of each region's colour, the lines of cells, regions and the
// section, and a marked rectangle. Lines follow the lattice, so they bend with the cells. Widths are in cells.

uniform bool playing;
uniform int section;      // the one being played, or -1 for all
uniform vec3 cloth_color;  // linear
uniform vec4 mark;        // its lowest and its highest place
uniform vec4 mark_color;  // linear; no alpha for no mark
uniform bool mark_dashed;

const vec3 DARK_INK = vec3(0.022, 0.016, 0.018);
const vec3 LIGHT_INK = vec3(0.9, 0.87, 0.8);
const float CELL_LINE = 0.012;  // half widths
const float REGION_LINE = 0.032;
const float SECTION_LINE = 0.05;
const float MARK_LINE = 0.045;
const float MARK_EDGE = 0.025;
const float DASHES = 3.0;  // along a cell

// The distance on the cloth between lattice lines one cell apart, along x and along y.
vec2 cell_stretch(Spot spot) {
    vec2 across = dFdx(spot.place);
    vec2 up = dFdy(spot.place);
    return spot.pixel * inversesqrt(across * across + up * up + 1e-16);
}

// The share of a pixel that a line covers, `gap` from its middle.
float stroke(float gap, float half_width, float pixel) {
    float drawn = max(half_width, 0.5 * pixel);
    return clamp((drawn - gap) / pixel + 0.5, 0.0, 1.0) * half_width / drawn;
}

// Region, piece and section.
vec3 cell_texel(ivec2 cell) {
    ivec2 inside = clamp(cell, ivec2(0), ivec2(grid_size.xy) - ivec2(1));
    return inside == cell ? texelFetch(cell_buffer, cell, 0).xyz : vec3(0.0, 0.0, -1.0);
}

bool in_section(vec3 texel) {
    return texel.x > 0.0 && (section < 0 || int(texel.z) == section);
}

// To the nearest of the three cells around a corner that is unlike the spot's own. `gaps` are to the corner's sides.
float border_gap(vec2 gaps, bool beside, bool above, bool diagonal) {
    return min(min(beside ? gaps.x : FAR, above ? gaps.y : FAR), diagonal ? max(gaps.x, gaps.y) : FAR);
}

// The cloth is dyed rather than painted over, so that its weave and the shadows on it still show.
vec3 dyed(vec3 lit_cloth, vec3 dye, float share) {
    const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
    float shade = (dot(lit_cloth, LUMINANCE) + 0.01) / (dot(cloth_color, LUMINANCE) + 0.01);
    return mix(lit_cloth, dye * mix(1.0, min(shade, 1.3), 0.45), share);
}

vec3 with_puzzle(Embroidery drawn, Spot spot, vec2 stretch) {
    ivec2 cell = spot.cells.xy;
    vec2 within = spot.place - vec2(cell);
    ivec2 corner = ivec2(step(0.5, within)) * 2 - ivec2(1);
    vec2 gaps = max(min(within, 1.0 - within), 0.0) * stretch;
    vec3 own = cell_texel(cell);
    vec3 a = cell_texel(cell + ivec2(corner.x, 0));
    vec3 b = cell_texel(cell + ivec2(0, corner.y));
    vec3 c = cell_texel(cell + corner);
    bool inside = in_section(own);
    bool near_section = inside || in_section(a) || in_section(b) || in_section(c);

    vec3 cloth = drawn.color;
    vec3 ground = cloth_color;
    if (own.x > 0.0) {
        ground = mix(region_texel(int(own.x), 2).rgb, vec3(0.95), inside ? 0.3 : 0.0);
        cloth = dyed(cloth, ground, inside ? 0.8 : 0.22);
    }
    vec3 ink = dot(cloth_color, vec3(0.3, 0.55, 0.15)) > 0.12 || inside ? DARK_INK : LIGHT_INK;
    float region_gap = border_gap(gaps, a.x != own.x, b.x != own.x, c.x != own.x);
    float lines = inside ? 0.75 * stroke(min(gaps.x, gaps.y), CELL_LINE, spot.pixel) : 0.0;
    lines = max(lines, inside ? stroke(region_gap, REGION_LINE, spot.pixel) : 0.6 * stroke(region_gap, CELL_LINE, spot.pixel));
    if (near_section) {
        bool all_sections = section < 0;
        float section_gap = all_sections ? border_gap(gaps, a.z != own.z, b.z != own.z, c.z != own.z)
                                         : border_gap(gaps, in_section(a) != inside, in_section(b) != inside, in_section(c) != inside);
        lines = max(lines, stroke(section_gap, SECTION_LINE, spot.pixel));
    }
    vec3 color = mix(mix(cloth, ink, lines), drawn.color, drawn.threads);

    // Whole stitches have no bevel that would tell one move from the next.
    if (own.y > 0.0 && region_style(int(own.x)).kind == KIND_WHOLE) {
        float move_gap = border_gap(gaps, a.x == own.x && a.y != own.y, b.x == own.x && b.y != own.y, false);
        color = mix(color, DARK_INK, 0.85 * stroke(move_gap, REGION_LINE, spot.pixel));
    }
    return color;
}

// With a dark edge, so that it shows on any thread.
vec3 with_mark(vec3 color, Spot spot, vec2 stretch) {
    if (mark_color.a == 0.0) {
        return color;
    }
    vec2 outside = max(mark.xy - spot.place, spot.place - mark.zw) * stretch;
    float depth = -max(outside.x, outside.y);
    float half_width = max(MARK_LINE, spot.pixel);
    float along = outside.x > outside.y ? spot.place.y : spot.place.x;
    float dash = mark_dashed ? smoothstep(0.15, 0.25, abs(fract(along * DASHES) - 0.5)) : 1.0;
    color = mix(color, mark_color.rgb, depth > 0.0 ? 0.25 * mark_color.a : 0.0);
    color = mix(color, DARK_INK, stroke(abs(depth), half_width + MARK_EDGE, spot.pixel) * mark_color.a);
    return mix(color, mark_color.rgb, stroke(abs(depth), half_width, spot.pixel) * dash * mark_color.a);
}
