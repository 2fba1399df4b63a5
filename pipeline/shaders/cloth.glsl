// The ground cloth, with the drift in shade along each of its yarns.

const float MOST_YARNS = 4.0;  // averaged in one pixel; from further away the drift fades to its mean
const float PUCKER = 0.16;     // the slope at which stitches pull the cloth down around them

// The variation of a family of parallel yarns, as the mean over those that the pixel covers. Streaks therefore
// still show when single yarns no longer do. `uv.x` is across the yarns and `uv.y` along them.
float yarn_streaks(Style style, vec2 uv, int family, float pixel) {
    float yarns_a_cell = style.fan.z;
    float width = min(1.2 * pixel * yarns_a_cell, MOST_YARNS);
    float from = uv.x * yarns_a_cell - 0.5 * width;
    float sum = 0.0;
    for (float yarn = floor(from); yarn < from + width; yarn += 1.0) {
        int number = 2 * int(yarn) + family;
        float shade = yarn_drift(number, uv.y, style.drift, pixel) + style.speckle * segment_noise(number, uv.y, 0.2, pixel);
        sum += shade * (min(yarn + 1.0, from + width) - max(yarn, from));
    }
    return sum / width * (1.0 - smoothstep(MOST_YARNS, 2.0 * MOST_YARNS, pixel * yarns_a_cell));
}

// A slow wander that keeps the tile's repeat from lining up. It is too small to take aida's holes off their corners.
vec2 cloth_wander(vec2 p) {
    return 0.02 * sin(p.yx * vec2(0.83, 0.71) + 1.7 * sin(p * vec2(0.47, 0.59)));
}

Surface cloth_surface(Spot spot, Outline nearest) {
    Style style = region_style(0);
    Lay lay;
    lay.uv = spot.position.xy + cloth_wander(spot.position.xy);
    lay.along = vec2(0.0, 1.0);
    lay.pixel = spot.pixel;
    lay.level = level_for(lay.pixel);
    Surface surface = endless_stitch(style, lay);

    vec2 shares = vec2(1.0 - surface.cover, surface.cover) * style.fan.xy;  // a cloth's coverage tells weft from warp
    float shade = 1.0;
    if (shares.x > 0.01) {
        shade += shares.x * yarn_streaks(style, lay.uv, 0, lay.pixel);
    }
    if (shares.y > 0.01) {
        shade += shares.y * yarn_streaks(style, lay.uv.yx, 1, lay.pixel);
    }
    surface.color *= max(shade, 0.0);
    surface.cover = 1.0;
    surface.height = 0.0;
    surface.slope *= 0.75;
    surface.swell = -nearest.inward * PUCKER * smoothstep(-SHADOW_REACH, 0.0, nearest.depth);
    return surface;
}
