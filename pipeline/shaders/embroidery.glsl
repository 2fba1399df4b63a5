// The fragment stage: the colour of a spot of the artwork, and where in space it is.

const float CLOTH_LIFT = 0.05;  // cells: keeps the cloth clear of the mesh that it is drawn over

struct Embroidery {
    vec3 color;     // linear
    float cover;    // under one half outside the wooden hoop, where the host discards the fragment
    float threads;  // the share of the pixel that stitches cover
    vec3 position;  // on the line of sight, raised by the height of the threads
};

// The width of a pixel, from the change of position between pixels.
float pixel_width(vec3 across, vec3 up) {
    return max(sqrt(0.5 * (dot(across, across) + dot(up, up))), 1e-5);
}

// The cloth goes under the stitches, and the wooden hoop over both.
Surface visible_surface(Surface surface, Spot spot, Outline nearest) {
    if (surface.cover < 0.99) {
        surface = blended(shaded(cloth_surface(spot, nearest), surface.shadow), surface, surface.cover);
    }
    if (wooden_hoop.x > 0.0) {
        surface = in_wooden_hoop(surface, spot);
    }
    return surface;
}

// As `embroidery`, for a game that moves the outlines in while a piece is being stitched.
Embroidery embroidery_within(Outlines outlines, Spot spot, vec4 eye) {
    vec3 to_eye = normalize(eye.xyz - spot.position * eye.w);
    float facing = dot(to_eye, normalize(vec3(-spot.tilt, 1.0)));
    Surface stitches = stitched_surface(spot, outlines);
    Surface surface = visible_surface(stitches, spot, outlines.nearest);
    Embroidery result;
    result.threads = stitches.cover;
    result.color = lit(surface, spot.tilt, vec3(to_eye.xy, abs(to_eye.z)));
    result.cover = surface.cover;
    result.position = spot.position + to_eye * (surface.height + CLOTH_LIFT + spot.pixel) / max(abs(facing), 0.25);
    return result;
}

// `eye` is its position with w = 1, or the way to it with w = 0. From behind, the artwork shows as in a mirror.
Embroidery embroidery(Spot spot, vec4 eye) {
    return embroidery_within(outlines_at(spot), spot, eye);
}
