// What is seen at a fragment, and how layers of it cover and shade each other.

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
    vec4 shadow;      // what it leaves of all light (rgb) and of the main light (a) on lower things beside it
};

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
    surface.shadow = vec4(1.0);
    return surface;
}

// The way to the main light in the plane, for each cell of height.
vec2 to_sun() {
    return main_light.xy / max(main_light.z, 0.3);
}

vec2 complex_product(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// How much of the main light reaches a fine stitch, which rises towards it as its slope says. The answer is linear in
// the slope, so that its mean is the same from every distance.
float sun_on_slope(vec2 slope) {
    return clamp(1.0 - 0.14 * dot(slope, to_sun()), 0.15, 1.2);
}

// The stitch as if it went on for ever, shading itself.
Surface endless_stitch(Style style, Lay lay) {
    Maps maps = read_maps(lay.uv, style.layer, lay.level);
    vec2 tile_x = -left_of(lay.along);
    Surface surface = no_surface();
    surface.cover = maps.coverage;
    surface.height = maps.height * style.scale;
    surface.slope = out_of_frame(lay.along, maps.slope);
    surface.fibre = complex_product(maps.fibre, complex_product(tile_x, tile_x));
    // The same relief gives a dark thread less contrast to the eye, so there it is deepened.
    float deepening = mix(1.25, 0.2, smoothstep(0.0, 0.25, dot(style.color, vec3(0.3, 0.55, 0.15))));
    surface.color = style.color * maps.brightness * max(1.0 + deepening * (maps.brightness * maps.occlusion - 1.08), 0.2);
    surface.roughness = style.roughness;
    surface.metallic = style.metallic;
    surface.occlusion = maps.occlusion;

    surface.sun = sun_on_slope(surface.slope);
    float coarse = style.kind >= KIND_WHOLE ? 1.0 : 1.0 - lay.level;  // enough to see one thread shade the next
    if (coarse > 0.0) {
        vec2 toward = into_frame(lay.along, to_sun()) * 0.05;
        float rise = read_caster(lay.uv + toward, style.layer, max(lay.level, 1.0)).x - maps.height;
        surface.sun = mix(surface.sun, clamp(1.0 - 6.0 * rise, 0.1, 1.25), coarse);
    }
    return surface;
}

// With a share of `b` in the pixel that the two fill together.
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

vec3 hue_of(vec3 color) {
    return color / max(max(color.r, color.g), max(color.b, 1e-4));
}

// From the shares of all light and of the main light that are blocked. Some light bounces off what blocks it.
vec4 shadow_of(vec2 blocked, vec3 color) {
    return vec4(1.0 - blocked.x * (1.0 - 0.3 * color), 1.0 - blocked.y);
}

Surface shaded(Surface surface, vec4 shadow) {
    surface.color *= shadow.rgb;
    surface.sun *= shadow.a;
    return surface;
}

// A neighbour shades threads less the higher they rise.
Surface beside(Surface surface, vec4 shadow) {
    return shaded(surface, mix(shadow, vec4(1.0), smoothstep(-0.3, 0.5, surface.height)));
}

// Where the threads of two pieces cross, the higher is seen.
Surface highest(Surface a, Surface b, float pixel) {
    float b_on_top = smoothstep(-pixel, pixel, b.height - a.height);
    float of_a = a.cover * (1.0 - b.cover * b_on_top);
    float of_b = b.cover * (1.0 - a.cover * (1.0 - b_on_top));
    return blended(beside(a, b.shadow), beside(b, a.shadow), of_b / max(of_a + of_b, 1e-6));
}

// What an edge blocks of all light and of the main light, `gap` cells outside it. It has no effect past `reach`.
vec2 edge_shadow(float gap, vec2 inward, float height, float reach, float pixel) {
    float thrown = dot(inward, to_sun()) * height;
    float blur = 0.25 * height + 0.5 * pixel;
    float contact = 0.52 * exp(-gap / (0.15 * height + 0.25 * pixel)) + 0.26 * exp(-gap / (0.8 * height));
    float shade = smoothstep(-0.3 * height, 0.4 * height, thrown);
    shade *= 1.0 - smoothstep(0.5 * thrown - blur, 1.4 * abs(thrown) + blur, gap);
    return vec2(contact + 0.15 * shade * (1.0 - contact), 0.92 * shade) * (1.0 - smoothstep(0.5 * reach, reach, gap));
}
