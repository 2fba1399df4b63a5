// The surface of one piece: how its threads are coloured, how they end, and how the piece swells.

const float OVERHANG = 0.07;       // cells by which threads pass their outline
const float END_JITTER = 0.06;     // cells by which one thread's end differs from the next
const float ROLL = 0.22;           // cells over which a thread rolls down into the cloth
const float PILLOW_SLOPE = 0.7;    // at the outline, for a padding of 1
const float EDGE_HEIGHT = 0.22;    // cells: what casts the shadow of a piece's edge
const float SHADOW_REACH = 0.6;    // cells outside a piece past which it has no effect
const float STITCH_HEIGHT = 0.18;  // cells: what casts the shadow of a single stitch
const float PILE_HEIGHT = 0.25;    // cells by which whole stitches are raised by a layer underneath
const float BLEND_STEPS = 4.0;     // from one thread's colour to the other's

// Down into the cloth, `depth` cells before a thread's end; `inward` points back along it.
void roll_down(inout Surface surface, float depth, float over, vec2 inward, float pixel) {
    float roll = 1.0 - clamp(depth / (over + 0.5 * pixel), 0.0, 1.0);
    float rest = sqrt(1.12 - roll * roll);
    surface.height *= min(rest, 1.0);
    surface.swell += inward * roll / rest * 0.45;
    surface.occlusion *= 1.0 - 0.3 * roll * roll;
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
    return outline.depth + OVERHANG + 0.4 * min(above_mean, 0.1);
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

// Shadows of single stitches come from three looks towards the light: the first is the contact shadow.
vec2 towards_light(Lay lay, int look) {
    return into_frame(lay.along, to_sun()) * STITCH_HEIGHT * 0.5 * float(look);
}

vec2 blocked_at(Style style, Lay lay, int look) {
    float coverage = read_caster(lay.uv + towards_light(lay, look), style.layer, max(lay.level, 3.0)).y;
    return coverage * (look == 0 ? vec2(0.75, 0.0) : vec2(0.2, 0.65));
}

vec2 both_block(vec2 a, vec2 b) {
    return a + b - a * b;
}

void cut_at_outline(inout Surface surface, Spot spot, Outline outline, Style style, Lay lay, vec4 yarn) {
    vec2 mean = read_caster(lay.uv, style.layer, 8.0);
    float solid = step(0.93, mean.y);
    float depth = thread_depth(outline, lay, yarn, style.scale);
    if (style.kind == KIND_LOOPED) {
        float above_mean = surface.height - mean.x * style.scale;
        depth = solid > 0.0 ? fabric_depth(outline, above_mean) : row_depth(outline, lay, yarn.xy, style.scale);
    }
    surface.cover *= smoothstep(-0.65 * spot.pixel, 0.65 * spot.pixel, depth);
    roll_down(surface, depth, ROLL, outline.inward, spot.pixel);

    vec2 blocked = vec2(gloom(outline, mean.y), 0.0);
    if (solid > 0.0) {
        float gap = max(-mix(depth, outline.depth + OVERHANG, smoothstep(0.0, 0.15, -outline.depth)), 0.0);
        float height = EDGE_HEIGHT * (1.0 + 0.3 * min(style.padding, 1.0));
        blocked = edge_shadow(gap, outline.inward, height, SHADOW_REACH - OVERHANG, spot.pixel);
    } else {
        for (int look = 0; look < 3; look++) {
            vec2 shift = towards_light(lay, look) + yarn.xy * float(look == 0);
            float stitched = smoothstep(0.0, 0.15, row_depth(outline, lay, shift, style.scale));
            blocked = both_block(blocked, blocked_at(style, lay, look) * stitched);
        }
    }
    surface.shadow = shadow_of(blocked, style.color);
}

// The anchor of the whole stitch at uv: a place if it lies with the grid, else a position.
vec2 anchor_at(Style style, vec2 uv) {
    return out_of_frame(style.direction, read_anchor(uv, style.layer).xy * style.scale);
}

float is_kept(Spot spot, Outline outline, Style style, vec2 anchor) {
    if (style.flow == FLOW_GRID) {
        return float(cell_contents(ivec2(floor(anchor))).y == outline.contents.y);
    }
    return float(lies_in(spot, outline, anchor));
}

// From afar, where single stitches cannot be told apart, the outline itself decides.
void keep_whole(inout Surface surface, Spot spot, Outline outline, Style style, Lay lay) {
    float plain = smoothstep(-0.7 * spot.pixel, 0.7 * spot.pixel, outline.depth);
    vec2 blocked = vec2(gloom(outline, read_caster(lay.uv, style.layer, 8.0).y), 0.0);
    for (int look = 0; look < 3 && (look == 0 || surface.cover < 0.99); look++) {
        vec2 anchor = anchor_at(style, lay.uv + towards_light(lay, look));
        float kept = mix(plain, is_kept(spot, outline, style, anchor), visible(0.5, lay.pixel));
        surface.cover *= look == 0 ? kept : 1.0;
        blocked = both_block(blocked, blocked_at(style, lay, look) * kept);
    }
    surface.shadow = shadow_of(blocked * smoothstep(-SHADOW_REACH, -0.4, outline.depth), style.color);
}

void add_pillow(inout Surface surface, Spot spot, Outline outline, float padding) {
    // The true distance holds near the outline, and the vertex stage's rough one further in.
    float depth = clamp(outline.depth, 0.0, 0.5) + (outline.depth > 0.0 ? max(spot.pillow.z - 0.5, 0.0) : 0.0);
    vec2 up = mix(outline.inward, spot.pillow.xy, smoothstep(0.0, 0.3, outline.depth));
    surface.height += padding * PILLOW_SLOPE * depth * (1.0 - depth / 3.0);
    surface.swell += padding * PILLOW_SLOPE * up;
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
    surface.color *= 1.0 + style.drift.x * 1.2 * (number - 0.5);
    float sharp = visible(1.5 * THREAD_PITCH, lay.pixel);
    if (sharp > 0.0) {
        int yarn = int(read_anchor(lay.uv, style.layer).z) + 256 * int(style.layer);
        float along = lay.uv.x + lay.uv.y;
        float drift = yarn_drift(yarn, along, style.drift, lay.pixel) * sharp;
        float speckle = style.speckle * segment_noise(yarn, along, 0.07, lay.pixel);
        surface.color *= max(1.0 + drift + speckle, 0.0);
        surface.swell += lay.along * (0.5 * drift + 0.12 * (number - 0.5) + 2.5 * speckle * style.metallic);
    }
}

Surface piece_surface(Spot spot, Outline outline, Style style) {
    Lay lay = lay_stitch(spot, style, outline.cell);
    vec4 yarn = read_yarn(lay.uv, style.layer, lay.level);
    if (style.blended) {
        blend_threads(style, anchor_measure(spot, outline, style, lay, yarn), yarn.w, lay.pixel);
    }
    Surface surface = endless_stitch(style, lay);
    vary_shade(surface, style, lay, yarn.w);
    if (abs(lay.seam) < 2.0 * SEAM) {
        roll_down(surface, abs(lay.seam), SEAM, -lay.along * sign(lay.seam), spot.pixel);
    }
    if (style.kind == KIND_WHOLE) {
        keep_whole(surface, spot, outline, style, lay);
    } else if (outline.depth < SHADOW_REACH || surface.cover < 0.99) {
        cut_at_outline(surface, spot, outline, style, lay, yarn);
    }
    add_pillow(surface, spot, outline, style.padding);
    if (style.roughness > 0.7) {
        add_fuzz(surface, spot, outline.depth, style);
    }
    return surface;
}

// The fragment's own piece and its two nearest neighbours: whichever is highest. Whole stitches cannot be stuffed,
// so their padding is a second layer of them underneath.
Surface stitched_surface(Spot spot, Outlines outlines) {
    Surface surface = no_surface();
    bool under = false;
    if (outlines.own.contents.y == 0) {
        drop_first(outlines);
    }
    while (outlines.own.depth > -SHADOW_REACH) {
        Style style = region_style(outlines.own.contents.x);
        bool piled = style.kind == KIND_WHOLE && style.flow != FLOW_GRID && style.padding > 0.0;
        style.direction = under ? complex_product(style.direction, vec2(-0.6, 0.8)) : style.direction;
        Surface piece = piece_surface(spot, outlines.own, style);
        piece.height = under ? 0.3 * piece.height : piece.height + (piled ? PILE_HEIGHT : 0.0);
        surface = highest(surface, piece, spot.pixel);
        under = piled && !under && piece.cover < 0.99;
        if (!under) {
            drop_first(outlines);
        }
    }
    return surface;
}
