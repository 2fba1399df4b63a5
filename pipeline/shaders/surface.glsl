// The surface at a fragment: a piece's threads, how they end and swell, and how layers cover and shade each other.

const float OVERHANG = 0.07;       // cells by which threads pass their outline
const float END_JITTER = 0.07;     // cells by which one thread's end differs from the next
const float ROLL = 0.22;           // cells over which a thread rolls down into the cloth
const float PILLOW_SLOPE = 0.6;    // at the outline, for a padding of 1
const float THREAD_PITCH = 0.143;  // cells between satin threads
const float EDGE_HEIGHT = 0.2;     // cells: what casts the shadow of a piece's edge
const float SHADOW_REACH = 0.6;    // cells outside a piece past which it has no effect

struct Surface {
    float cover;      // the share of the pixel that it fills
    float height;     // cells above the cloth
    vec2 slope;       // of the single threads and fibres
    vec2 swell;       // the slope of the piece as a whole
    vec2 fibre;       // a double angle
    vec3 color;
    float roughness;
    float metallic;
    float occlusion;  // 1 is open to the sky
    float sun;        // 1 is in the main light
    vec2 shadow;      // what it leaves of the sky (x) and the main light (y) on lower things beside it
};

// How a stitch's tile lies at a fragment.
struct Lay {
    vec2 uv;
    vec2 along;  // the unit direction of the tile's y
    float level;
    float pixel;  // in uv
};

vec2 in_tile(Lay lay, vec2 v) {
    return vec2(-dot(v, left_of(lay.along)), dot(v, lay.along));
}

vec2 out_of_tile(Lay lay, vec2 v) {
    return lay.along * v.y - left_of(lay.along) * v.x;
}

vec2 complex_product(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

Lay lay_stitch(Spot spot, Style style) {
    Lay lay;
    lay.along = style.direction;
    lay.uv = in_tile(lay, style.flow == FLOW_GRID ? spot.place : spot.position.xy) / style.scale;
    if (style.flow == FLOW_GRID) {
        lay.along = normalize(spot.axes.xy * style.direction.x + spot.axes.zw * style.direction.y);
    }
    lay.pixel = spot.pixel / style.scale;
    lay.level = level_for(lay.pixel);
    return lay;
}

// The stitch as if it went on for ever, shading itself. `to_sun` is the way to the light for each cell of height.
Surface endless_stitch(Style style, Lay lay, vec2 to_sun) {
    Maps maps = read_maps(lay.uv, style.layer, lay.level);
    vec2 tile_x = -left_of(lay.along);
    Surface surface;
    surface.cover = maps.coverage;
    surface.height = maps.height * style.scale;
    surface.slope = out_of_tile(lay, maps.slope);
    surface.swell = vec2(0.0);
    surface.fibre = complex_product(maps.fibre, complex_product(tile_x, tile_x));
    surface.color = style.color * maps.brightness;
    surface.roughness = style.roughness;
    surface.metallic = style.metallic;
    surface.occlusion = maps.occlusion;
    surface.shadow = vec2(1.0);

    float rise = read_caster(lay.uv + in_tile(lay, to_sun) * 0.05, style.layer, max(lay.level, 1.0)).x - maps.height;
    surface.sun = clamp(1.0 - 6.0 * rise * visible(0.3, lay.pixel), 0.2, 1.15);
    return surface;
}

// The shade of each yarn drifts along its length.
float yarn_shade(int yarn, float along, float pixel) {
    return yarn_noise(yarn, along) * visible(THREAD_PITCH * 2.0, pixel);
}

// How far inside its piece a fragment is, for a thread that ends by itself: measured on the thread's axis,
// different for each thread, and rounded. Threads that run along the outline are kept or dropped whole.
float thread_depth(Outline outline, Lay lay, vec4 yarn, float scale) {
    vec2 to_axis = out_of_tile(lay, yarn.xy) * scale;
    float off_axis = length(to_axis);
    float facing = abs(dot(outline.inward, lay.along));
    float jitter = (yarn.w * 2.0 - 1.0) * END_JITTER * sign(dot(outline.inward, lay.along));
    float rounding = off_axis * off_axis / (off_axis + 0.03);
    return outline.depth + OVERHANG + dot(outline.inward, to_axis) + facing * (jitter - rounding);
}

// What the edge of a piece leaves of the sky and of the main light, `gap` cells outside it.
vec2 edge_shadow(float gap, vec2 inward, vec2 to_sun, float pixel) {
    float reach = dot(inward, to_sun) * EDGE_HEIGHT;
    float blur = 0.05 + pixel * 0.5;
    float contact = 0.42 * exp(-gap / (0.03 + pixel * 0.25)) + 0.2 * exp(-gap / 0.16);
    float shade = smoothstep(-0.06, 0.08, reach) * (1.0 - smoothstep(reach * 0.5 - blur, reach * 1.4 + blur, gap));
    return 1.0 - vec2(contact, 0.7 * shade) * (1.0 - smoothstep(0.5 * SHADOW_REACH, SHADOW_REACH, gap));
}

// The shadow of single stitches on the cloth between them.
vec2 gap_shadow(Surface surface, Style style, Lay lay, vec2 to_sun) {
    vec2 caster = read_caster(lay.uv + in_tile(lay, to_sun) * 0.14, style.layer, max(lay.level, 3.0));
    return vec2(surface.occlusion, 1.0 - 0.7 * caster.y);
}

void cut_at_outline(inout Surface surface, Spot spot, Outline outline, Style style, Lay lay, vec4 yarn, vec2 to_sun) {
    float depth = thread_depth(outline, lay, yarn, style.scale);
    float inside = smoothstep(-0.65 * spot.pixel, 0.65 * spot.pixel, depth);
    float roll = 1.0 - clamp(depth / ROLL, 0.0, 1.0);
    float rest = sqrt(1.0 + 0.12 + spot.pixel - roll * roll);
    float gap = max(-mix(depth, outline.depth + OVERHANG, smoothstep(0.0, 0.15, -outline.depth)), 0.0);
    float solid = read_caster(lay.uv, style.layer, 8.0).y;
    vec2 beside = mix(vec2(1.0), edge_shadow(gap, outline.inward, to_sun, spot.pixel), solid * solid);

    surface.shadow = mix(beside, surface.shadow, inside);
    surface.cover *= inside;
    surface.height *= min(rest, 1.0);
    surface.swell += outline.inward * roll / rest * 0.45;
    surface.occlusion *= 1.0 - 0.25 * roll * roll;
}

// 1 if the whole stitch at uv has its anchor in the piece, else 0.
float is_kept(Spot spot, Outline outline, Style style, Lay lay, vec2 uv) {
    vec2 anchor = read_anchor(uv, style.layer).xy * style.scale;
    anchor = style.direction * anchor.y - left_of(style.direction) * anchor.x;
    if (style.flow == FLOW_GRID) {
        return float(cell_contents(ivec2(floor(anchor))).y == outline.contents.y);
    }
    return float(lies_in(spot, outline, anchor));
}

void keep_whole(inout Surface surface, Spot spot, Outline outline, Style style, Lay lay, vec2 to_sun) {
    float sharp = visible(0.4, lay.pixel);
    float plain = smoothstep(-spot.pixel, spot.pixel, outline.depth);
    float kept = mix(plain, is_kept(spot, outline, style, lay, lay.uv), sharp);
    float caster = mix(plain, is_kept(spot, outline, style, lay, lay.uv + in_tile(lay, to_sun) * 0.14), sharp);
    surface.cover *= kept;
    surface.shadow = mix(vec2(1.0), surface.shadow, vec2(kept, caster));
}

void add_pillow(inout Surface surface, Spot spot, Outline outline, float padding) {
    // The true distance holds near the outline, and the vertex stage's rough one further in.
    float depth = clamp(outline.depth, 0.0, 0.5) + (outline.depth > 0.0 ? max(spot.pillow.z - 0.5, 0.0) : 0.0);
    vec2 up = mix(outline.inward, spot.pillow.xy, smoothstep(0.0, 0.3, outline.depth));
    surface.height += padding * PILLOW_SLOPE * depth * (1.0 - depth / 3.0);
    surface.swell += padding * PILLOW_SLOPE * up;
}

Surface piece_surface(Spot spot, Outline outline, vec2 to_sun) {
    Style style = region_style(outline.contents.x);
    Lay lay = lay_stitch(spot, style);
    Surface surface = endless_stitch(style, lay, to_sun);
    if (surface.cover < 0.99) {
        surface.shadow = gap_shadow(surface, style, lay, to_sun);
    }

    vec4 yarn = read_yarn(lay.uv, style.layer, lay.level);
    float drift = yarn_shade(int(read_anchor(lay.uv, style.layer).z), lay.uv.y * 0.8, lay.pixel);
    surface.color *= 1.0 + 0.14 * (yarn.w - 0.5) + 0.1 * drift;
    surface.swell += lay.along * 0.07 * drift;

    if (outline.depth < SHADOW_REACH) {
        if (style.whole) {
            keep_whole(surface, spot, outline, style, lay, to_sun);
        } else {
            cut_at_outline(surface, spot, outline, style, lay, yarn, to_sun);
        }
    }
    add_pillow(surface, spot, outline, style.padding);
    return surface;
}

Surface cloth_surface(Spot spot, vec2 to_sun) {
    Style style = region_style(0);
    Lay lay = lay_stitch(spot, style);
    Surface surface = endless_stitch(style, lay, to_sun);
    int yarn = int(read_anchor(lay.uv, style.layer).z);
    bool weft = (yarn & 1) == 1;
    int tile = int(floor((weft ? lay.uv.y : lay.uv.x) / TILE_CELLS));
    surface.color *= 1.0 + 0.12 * yarn_shade(yarn + 256 * tile, (weft ? lay.uv.x : lay.uv.y) * 0.45, lay.pixel);
    surface.cover = 1.0;
    surface.height = 0.0;
    surface.slope *= 0.7;
    return surface;
}

// A share of `b` in the pixel that the two fill together.
Surface blended(Surface a, Surface b, float share) {
    a.cover += b.cover * (1.0 - a.cover);
    a.height = mix(a.height, b.height, share);
    a.slope = mix(a.slope, b.slope, share);
    a.swell = mix(a.swell, b.swell, share);
    a.fibre = mix(a.fibre, b.fibre, share);
    a.color = mix(a.color, b.color, share);
    a.roughness = mix(a.roughness, b.roughness, share);
    a.metallic = mix(a.metallic, b.metallic, share);
    a.occlusion = mix(a.occlusion, b.occlusion, share);
    a.sun = mix(a.sun, b.sun, share);
    a.shadow *= b.shadow;
    return a;
}

// A neighbour shades threads as far as they lie lower than its edge.
Surface shaded_by(Surface surface, vec2 shadow) {
    vec2 left = mix(vec2(1.0), shadow, 0.7 * (1.0 - smoothstep(0.05, 0.3, surface.height)));
    surface.occlusion *= left.x;
    surface.sun *= left.y;
    return surface;
}

// Where the threads of two pieces cross, the higher is seen.
Surface highest(Surface a, Surface b, float pixel) {
    float b_on_top = smoothstep(-pixel, pixel, b.height - a.height);
    float of_a = a.cover * (1.0 - b.cover * b_on_top);
    float of_b = b.cover * (1.0 - a.cover * (1.0 - b_on_top));
    return blended(shaded_by(a, b.shadow), shaded_by(b, a.shadow), of_b / max(of_a + of_b, 1e-6));
}

Surface on_cloth(Surface stitched, Surface cloth) {
    cloth.occlusion *= stitched.shadow.x;
    cloth.sun *= stitched.shadow.y;
    return blended(cloth, stitched, stitched.cover);
}

Surface no_surface() {
    Surface surface;
    surface.cover = 0.0;
    surface.height = 0.0;
    surface.slope = vec2(0.0);
    surface.swell = vec2(0.0);
    surface.fibre = vec2(0.0);
    surface.color = vec3(0.0);
    surface.roughness = 1.0;
    surface.metallic = 0.0;
    surface.occlusion = 1.0;
    surface.sun = 1.0;
    surface.shadow = vec2(1.0);
    return surface;
}

// The fragment's own piece, its two nearest neighbours and the cloth: whichever is highest.
Surface visible_surface(Spot spot, vec2 to_sun) {
    Outlines outlines = find_outlines(spot);
    Surface surface = no_surface();
    Outline outline = outlines.own;
    for (int count = 0; count < 3 && outline.depth > -SHADOW_REACH; count++) {
        if (outline.contents.y != 0) {
            surface = highest(surface, piece_surface(spot, outline, to_sun), spot.pixel);
        }
        outline = outlines.nearest;
        outlines.nearest = outlines.second;
    }
    if (surface.cover < 0.99) {
        surface = on_cloth(surface, cloth_surface(spot, to_sun));
    }
    return surface;
}
