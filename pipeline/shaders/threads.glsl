// The surface of one piece: how its threads are coloured, how they end, and how the piece swells.

const float OVERHANG = 0.07;       // cells by which threads pass their outline
const float END_JITTER = 0.06;     // cells by which one thread's end differs from the next
const float ROLL = 0.22;           // cells over which a thread rolls down into the cloth
const float FABRIC_ROLL = 0.36;    // and the edge of a fabric rolls under
const float PILLOW_SLOPE = 0.7;    // at the outline, for a padding of 1
const float RIDGE_LIGHT = 0.78;    // how much brighter the ridge of a narrow piece is
const float EDGE_HEIGHT = 0.22;    // cells: what casts the shadow of a piece's edge
const float THREAD_REACH = 0.17;   // cells outside a piece past which only its shadow is left of cut threads
const float STITCH_REACH = 0.42;   // and past which it has no effect on other threads
const float SHADOW_REACH = 0.55;   // and none on the cloth
const float STITCH_HEIGHT = 0.13;  // cells: what casts the shadow of a single stitch
const float PILE_HEIGHT = 0.25;    // cells by which whole stitches are raised by a layer underneath
const float OPEN = 0.93;           // the coverage under which looped stitches are rows with cloth between them
const int LOOKS = 2;
const float BLEND_STEPS = 4.0;     // from one thread's colour to the other's

// Down into the cloth, `depth` cells before a thread's end; `inward` points back along it.
void roll_down(inout Surface surface, float depth, float over, vec2 inward, float pixel) {
    float roll = 1.0 - clamp(depth / (over + 0.5 * pixel), 0.0, 1.0);
    float rest = sqrt(1.12 - roll * roll);
    surface.height *= min(rest, 1.0);
    surface.swell += inward * roll / rest * 0.45;
    surface.occlusion *= 1.0 - 0.22 * roll * roll;
}

// How far inside its piece a fragment is, for a thread that ends by itself: measured on the thread's axis,
// different for each thread, and rounded. Threads that run along the outline are kept or dropped whole.
float thread_depth(Outline outline, Lay lay, vec4 yarn, float scale) {
    vec2 to_axis = out_of_frame(lay.along, yarn.xy) * scale;
    float off_axis = length(to_axis);
    float facing = dot(outline.inward, lay.along);
    float rounding = 0.8 * off_axis * off_axis / (off_axis + 0.03);
    float jitter = (yarn.w * 2.0 - 1.0) * END_JITTER;
    return outline.depth + OVERHANG + dot(outline.inward, to_axis) + facing * jitter - abs(facing) * rounding;
}

// Loops run every way and cannot end one by one. Their edge is rolled under, and bulges where the yarn is high.
float fabric_depth(Outline outline, float above_mean) {
    return outline.depth + OVERHANG + 0.45 * clamp(above_mean, -0.16, 0.12);
}

// An open row is measured down its middle, so that beside an outline it is neither trimmed nor left as a sliver.
float row_depth(Outline outline, Lay lay, vec2 shift, float scale) {
    vec2 to_middle = out_of_frame(lay.along, vec2(floor(lay.uv.x + shift.x) + 0.5 - lay.uv.x, shift.y)) * scale;
    return outline.depth + dot(outline.inward, to_middle);
}

// Between the stitches of an open fill it is the darker the closer they stand. Past the outline that fades out.
float gloom(Outline outline, float mean_coverage) {
    float closeness = mean_coverage * mean_coverage;
    return 0.9 * closeness * mean_coverage * smoothstep(-0.2, 0.25, outline.depth);
}

// Shadows of single stitches come from two looks: straight down for contact, and towards the light.
vec2 towards_light(Lay lay, int look) {
    return into_frame(lay.along, to_sun()) * STITCH_HEIGHT * float(look);
}

vec2 blocked_at(Style style, Lay lay, int look) {
    float coverage = read_caster(lay.uv + towards_light(lay, look), style.layer, max(lay.level, 3.0)).y;
    return coverage * (look == 0 ? vec2(0.75, 0.0) : vec2(0.25, 0.85));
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

vec2 row_shadow(Outline outline, Style style, Lay lay, vec4 yarn, float mean_coverage) {
    vec2 blocked = vec2(gloom(outline, mean_coverage), 0.0);
    for (int look = 0; look < LOOKS; look++) {
        vec2 shift = towards_light(lay, look) + yarn.xy * float(look == 0);
        float stitched = smoothstep(0.0, 0.15, row_depth(outline, lay, shift, style.scale));
        blocked = both_block(blocked, blocked_at(style, lay, look) * stitched);
    }
    return blocked;
}

void cut_at_outline(inout Surface surface, Spot spot, Outline outline, Style style, Lay lay, vec4 yarn) {
    float depth = thread_depth(outline, lay, yarn, style.scale);
    vec2 mean = vec2(0.0, 1.0);  // height and coverage
    if (style.kind == KIND_LOOPED) {
        mean = read_caster(lay.uv, style.layer, 8.0);
        depth = fabric_depth(outline, surface.height - mean.x * style.scale);
    }
    vec2 blocked = piece_edge_shadow(outline, style, depth, spot.pixel);
    if (mean.y < OPEN) {
        depth = row_depth(outline, lay, yarn.xy, style.scale);
        blocked = row_shadow(outline, style, lay, yarn, mean.y);
    }
    surface.shadow = shadow_of(blocked, style.color * (mean.y < OPEN ? 2.0 : 1.0));
    surface.cover *= smoothstep(-0.65 * spot.pixel, 0.65 * spot.pixel, depth);
    roll_down(surface, depth, style.kind == KIND_LOOPED ? FABRIC_ROLL : ROLL, outline.inward, spot.pixel);
}

// The anchor of the whole stitch at uv: a place if it lies with the grid, else a position.
vec2 anchor_at(Style style, vec2 uv) {
    return out_of_frame(style.direction, read_anchor(uv, style.layer).xy * style.scale);
}

float is_kept(Spot spot, Outline outline, Style style, vec2 anchor) {
    if (style.flow == FLOW_GRID) {
        return float(cell_contents(ivec2(floor(anchor))).y == outline.contents.y);
    }
    bool inside = outline.contents.y == spot.owners.y;
    if (distance(anchor, spot.position.xy) > abs(outline.depth) - 0.05) {
        vec2 from = spot.position.xy + 0.002 * spot.own.xy;  // clear of the outline, which it may lie on
        inside = inside != crosses_outline(from, spot.cells.xy, spot.mask, outline.contents.y, anchor);
    }
    return float(inside);
}

// 1 if the whole stitch seen at that look belongs to the piece. From afar, where single stitches cannot be told apart,
// the outline itself decides.
float kept_at(Spot spot, Outline outline, Style style, Lay lay, int look) {
    float plain = smoothstep(-0.7 * spot.pixel, 0.7 * spot.pixel, outline.depth);
    if (look > 0 && style.flow == FLOW_GRID) {  // cells would give the shadow square corners
        return smoothstep(-0.08, 0.1, outline.depth + dot(outline.inward, to_sun()) * STITCH_HEIGHT * style.scale);
    }
    vec2 anchor = anchor_at(style, lay.uv + towards_light(lay, look));
    return mix(plain, is_kept(spot, outline, style, anchor), visible(0.5, lay.pixel));
}

// x: whether the stitch here is kept; yz: what the kept ones block of the light on the cloth.
vec3 whole_stitches(Spot spot, Outline outline, Style style, Lay lay) {
    vec3 found = vec3(0.0);
    if (outline.depth > -0.2) {
        found.y = gloom(outline, read_caster(lay.uv, style.layer, 8.0).y);
    }
    int look = 0;
    do {
        float kept = kept_at(spot, outline, style, lay, look);
        found.x = look == 0 ? kept : found.x;
        if (kept > 0.0) {
            found.yz = both_block(found.yz, blocked_at(style, lay, look) * kept);
        }
        look++;
    } while (look < LOOKS);
    return vec3(found.x, found.yz * smoothstep(-SHADOW_REACH, -0.4, outline.depth));
}

void add_pillow(inout Surface surface, Spot spot, Outline outline, float padding) {
    // The true distance holds near the outline, and the vertex stage's rough one further in.
    float depth = clamp(outline.depth, 0.0, 0.5) + (outline.depth > 0.0 ? max(spot.pillow.z - 0.5, 0.0) : 0.0);
    vec2 up = mix(outline.inward, spot.pillow.xy, smoothstep(0.0, 0.3, outline.depth));
    surface.height += padding * PILLOW_SLOPE * depth * (1.0 - depth / 3.0);
    surface.swell += padding * PILLOW_SLOPE * up;

    // A narrow piece is nearly all rolled edge. Its ridge, where the ways up cancel, is lit the more to keep its colour.
    float ridge = max(1.0 - 1.3 * spot.pillow.z / PILLOW_REACH - length(spot.pillow.xy), 0.0);
    surface.color *= 1.0 + RIDGE_LIGHT * ridge * min(padding, 1.0) * smoothstep(0.0, 0.15, outline.depth);
}

// The measure of the blend at the anchor of the stitch on top, so that each stitch has one colour.
float anchor_measure(Spot spot, Outline outline, Style style, Lay lay, vec4 yarn) {
    if (style.kind == KIND_WHOLE) {
        vec2 anchor = anchor_at(style, lay.uv);
        if (style.flow != FLOW_OUTLINE) {
            style.direction = region_texel(style.region, 1).xy;  // a layer underneath is turned, but not its blend
            return blend_measure(style, anchor);
        }
        vec3 contour = contour_at(spot, outline.cell);
        return contour.x + dot(anchor - spot.position.xy, vec2(-sin(contour.z), cos(contour.z)));
    }
    float here = style.flow == FLOW_OUTLINE ? lay.ramp.x : blend_measure(style, spot.place);
    return here + lay.ramp.y * (style.kind == KIND_ENDLESS ? yarn.x : yarn.z);
}

// A needleworker has only a few shades between the two threads, and lets them interleave.
void blend_threads(inout Style style, float measure, float number, float pixel) {
    vec4 dye = region_texel(style.region, TEXEL_SECOND_DYE);
    vec4 blend = region_texel(style.region, TEXEL_BLEND);
    float share = (measure - blend.x) / max(blend.y - blend.x, 1e-3);
    float steps = clamp(share + (number - 0.5) * 0.25, 0.0, 1.0) * BLEND_STEPS;
    float soft = mix(0.5, 0.2, visible(THREAD_PITCH, pixel));
    share = (floor(steps) + smoothstep(0.5 - soft, 0.5 + soft, fract(steps))) / BLEND_STEPS;
    vec3 root = mix(sqrt(style.color), sqrt(dye.rgb), share);
    style.color = root * root;
    style.roughness = mix(style.roughness, dye.a, share);
    style.metallic = mix(style.metallic, blend.z, share);
}

// x + y grows along any yarn of a tile, also where it passes under another.
void vary_shade(inout Surface surface, Style style, Lay lay, float number) {
    vec4 settings = region_texel(style.region, TEXEL_DRIFT);
    surface.color *= 1.0 + settings.x * 1.2 * (number - 0.5);
    float sharp = visible(1.5 * THREAD_PITCH, lay.pixel);
    if (sharp > 0.0) {
        int yarn = int(read_anchor(lay.uv, style.layer).z) + 256 * int(style.layer);
        float along = lay.uv.x + lay.uv.y;
        float drift = yarn_drift(yarn, along, settings, lay.pixel) * sharp;
        float speckle = region_texel(style.region, TEXEL_FAN).w * segment_noise(yarn, along, 0.07, lay.pixel);
        surface.color *= max(1.0 + drift + speckle, 0.0);
        surface.swell += lay.along * (0.5 * drift + 0.12 * (number - 0.5) + 2.5 * speckle * style.metallic);
    }
}

Surface thread_surface(Spot spot, Outline outline, Style style, Lay lay) {
    vec4 yarn = read_yarn(lay.uv, style.layer, lay.level);
    if (style.blended) {
        blend_threads(style, anchor_measure(spot, outline, style, lay, yarn), yarn.w, lay.pixel);
    }
    Surface surface = endless_stitch(style, lay);
    vary_shade(surface, style, lay, yarn.w);
    if (abs(lay.seam) < 2.0 * SEAM) {
        roll_down(surface, abs(lay.seam), SEAM, -lay.along * sign(lay.seam), spot.pixel);
    }
    if (style.kind != KIND_WHOLE && (outline.depth < FABRIC_ROLL || surface.cover < 0.99)) {
        cut_at_outline(surface, spot, outline, style, lay, yarn);
    }
    add_pillow(surface, spot, outline, style.padding);
    if (style.roughness > WOOLLY) {
        add_fuzz(surface, spot, outline.depth, style);
    }
    return surface;
}

// Add one piece to what is seen. Often only its shadow reaches the spot, which is far less work.
// `level` is 1 for the top of a pile, -1 for the layer underneath, and 0 for all else.
void add_piece(inout Surface seen, Spot spot, Outline outline, Style style, float level) {
    vec3 bounce = style.color * (style.kind >= KIND_WHOLE ? 2.0 : 1.0);  // between open stitches it is hemmed in
    vec3 reached = vec3(0.0);  // x: the share of its threads that are here; yz: the light that it blocks
    if (style.kind <= KIND_ENDLESS && outline.depth < -THREAD_REACH - spot.pixel && style.roughness <= WOOLLY) {
        reached.yz = piece_edge_shadow(outline, style, FAR, spot.pixel);
    } else {
        Lay lay = lay_stitch(spot, style, outline.cell);
        reached.x = 1.0;
        if (style.kind == KIND_WHOLE) {
            reached = whole_stitches(spot, outline, style, lay);
        }
        if (reached.x > 0.0) {
            Surface piece = thread_surface(spot, outline, style, lay);
            piece.cover *= reached.x;
            piece.height = level < 0.0 ? 0.3 * piece.height : piece.height + level * PILE_HEIGHT;
            piece.occlusion *= level < 0.0 ? 0.6 : 1.0;
            piece.shadow *= shadow_of(reached.yz, bounce);
            seen = highest(seen, piece, spot.pixel);
        }
    }
    if (reached.x == 0.0) {
        vec4 shadow = shadow_of(reached.yz, bounce);
        seen = beside(seen, shadow);
        seen.shadow *= shadow;
    }
}

// The spot's own piece and its two nearest neighbours: whichever is highest. Whole stitches cannot be stuffed,
// so their padding is a second layer of them underneath.
Surface stitched_surface(Spot spot, Outlines outlines) {
    Surface seen = no_surface();
    bool under = false;
    if (outlines.own.contents.y == 0) {
        drop_first(outlines);
    }
    if (outlines.own.depth <= -SHADOW_REACH) {
        return seen;
    }
    do {
        Style style = region_style(outlines.own.contents.x);
        bool piled = style.kind == KIND_WHOLE && style.flow != FLOW_GRID && style.padding > 0.0;
        style.direction = under ? complex_product(style.direction, vec2(-0.6, 0.8)) : style.direction;
        add_piece(seen, spot, outlines.own, style, under ? -1.0 : float(piled));
        under = piled && !under && seen.cover < 0.99;
        if (!under) {
            drop_first(outlines);
        }
    } while (outlines.own.depth > (seen.cover > 0.99 ? -STITCH_REACH : -SHADOW_REACH));
    return seen;
}
