// Lighting a surface, in the artwork's own space and in linear colour.

const vec3 SUN = vec3(-0.5, 0.52, 0.6925);  // the unit direction to the main light
const float SUN_SHARE = 0.6;                // of the light on a flat surface; the rest comes from the sky
const float SHOULDER = 0.8;                 // the brightness above which highlights are compressed

// The unit direction of fibres from their double angle.
vec2 fibre_direction(vec2 fibre) {
    float size = length(fibre);
    vec2 direction = fibre.x > 0.0 ? vec2(size + fibre.x, fibre.y) : vec2(fibre.y, size - fibre.x);
    return normalize(direction + vec2(1e-6, 0.0));
}

float bell(float x, float width) {
    return exp(-x * x / (2.0 * width * width));
}

// A highlight lies across the fibres: one narrow lobe off their skin, and a wider one that has been through the dye.
vec3 sheen(Surface surface, vec3 tangent, vec3 view) {
    float along = dot(tangent, normalize(SUN + view));
    float agreement = dot(surface.fibre, surface.fibre);
    float width = mix(0.24, 0.06 + 0.1 * surface.roughness, agreement);
    float gloss = 2.0 * (1.0 - surface.roughness);
    vec3 skin = mix(sqrt(surface.color), vec3(1.0), 0.2) * 0.38 * bell(along, width) * 0.1 / width;
    return gloss * (skin + surface.color * 0.34 * bell(along - 0.08, 0.22)) * 0.55;
}

vec3 tone_mapped(vec3 color) {
    float peak = max(color.r, max(color.g, color.b));
    float over = max(peak - SHOULDER, 0.0);
    float kept = peak - over * over / (over + 1.0 - SHOULDER);
    return mix(color * kept / max(peak, 1e-6), vec3(kept), 0.3 * (peak - kept) / (1.0 + 0.3 * (peak - kept)));
}

// `view` is the unit direction to the eye, and `tilt` the slope of the cloth itself.
vec3 lit(Surface surface, vec2 tilt, vec3 view) {
    vec2 slope = surface.slope * 0.85 + surface.swell + tilt;
    vec3 normal = normalize(vec3(-slope, 1.0));
    vec2 fibre = fibre_direction(surface.fibre);
    vec3 tangent = normalize(vec3(fibre, dot(fibre, slope - surface.slope * 0.25)));

    // Light that reaches a cavity has bounced off the dye, so cavities grow more saturated as they darken.
    float open = clamp(surface.occlusion * mix(surface.sun, 1.0, 0.6), 0.0, 1.0);
    vec3 hue = surface.color / max(max(surface.color.r, surface.color.g), max(surface.color.b, 1e-4));
    vec3 albedo = surface.color * mix(hue, vec3(1.0), 0.35 + 0.65 * open);

    float facing = dot(normal, SUN);
    float sun = surface.sun * max(facing + 0.2, 0.0) / (SUN.z + 0.2);
    float sky = 0.5 + 0.5 * normal.z;
    vec3 diffuse = albedo * surface.occlusion * mix(sky, sun, SUN_SHARE) * mix(0.8, 1.0, surface.roughness);
    float seen = smoothstep(0.2, 0.95, facing) * min(surface.sun, 1.0) * surface.occlusion * surface.occlusion;
    return tone_mapped(diffuse + sheen(surface, tangent, view) * seen);
}
