// The ground cloth, with the drift in shade along each of its yarns.

const float MOST_YARNS = 4.0;  // averaged in one pixel; from further away the drift fades to its mean
const float PUCKER = 0.16;     // the slope at which stitches pull the cloth down around them

// The variation of the warp (family 0) or the weft (1), as the mean over the yarns that the pixel covers.
// Streaks therefore still show when single yarns no longer do. `detail` is the cloth's TEXEL_FAN.
float yarn_streaks(Lay lay, int family, vec4 drift, vec4 detail) {
    vec2 uv = family == 0 ? lay.uv : lay.uv.yx;
    float yarns = lay.pixel * detail.z;
    float width = clamp(1.5 * yarns - 0.25, 1e-2, MOST_YARNS);
    float from = uv.x * detail.z - 0.5 * width;
    float sum = 0.0;
    float yarn = floor(from);
    do {
        int number = 2 * int(yarn) + family;
        float shade = yarn_drift(number, uv.y, drift, lay.pixel) + detail.w * segment_noise(number, uv.y, 0.2, lay.pixel);
        sum += shade * (min(yarn + 1.0, from + width) - max(yarn, from));
        yarn += 1.0;
    } while (yarn < from + width);
    return sum / width * (family == 0 ? detail.x : detail.y) * (1.0 - smoothstep(MOST_YARNS, 2.0 * MOST_YARNS, yarns));
}

// Close up, a pixel sees one family. Further off it sees both, in the shares that the cloth's coverage gives.
float cloth_shade(Lay lay, float weft_share) {
    vec4 drift = region_texel(0, TEXEL_DRIFT);
    vec4 detail = region_texel(0, TEXEL_FAN);
    float both = smoothstep(0.15, 0.4, lay.pixel * detail.z);
    float lesser = min(weft_share, 1.0 - weft_share);
    int family = int(weft_share > 0.5);
    float shade = 1.0 + (1.0 - lesser * (2.0 - both)) * yarn_streaks(lay, family, drift, detail);
    if (both > 0.0) {
        shade += both * lesser * yarn_streaks(lay, 1 - family, drift, detail);
    }
    return max(shade, 0.0);
}

// A slow wander that keeps the tile's repeat from lining up. It is too small to take aida's holes off their corners.
vec2 cloth_wander(vec2 p) {
    vec2 wave = abs(fract(p.yx * vec2(0.131, 0.113) + p * vec2(0.037, -0.043)) * 2.0 - 1.0);
    return 0.05 * (wave * wave * (3.0 - 2.0 * wave) - 0.5);
}

Surface cloth_surface(Spot spot, Outline nearest) {
    Style style = region_style(0);
    style.kind = KIND_CUT;
    Lay lay;
    lay.uv = spot.position.xy + cloth_wander(spot.position.xy);
    lay.along = vec2(0.0, 1.0);
    lay.pixel = spot.pixel;
    lay.level = level_for(lay.pixel);
    Surface surface = endless_stitch(style, lay);

    surface.color *= cloth_shade(lay, surface.cover);
    surface.cover = 1.0;
    surface.height = 0.0;
    surface.slope *= 0.75;
    surface.swell = -nearest.inward * PUCKER * smoothstep(-SHADOW_REACH, 0.0, nearest.depth);
    return surface;
}
