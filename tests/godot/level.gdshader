// The least that a Godot host needs around the shared sources. The test fills in the words in capitals.
shader_type spatial;
render_mode unshaded, cull_disabled;

uniform sampler2D point_buffer : filter_nearest;
uniform sampler2D cell_buffer : filter_nearest;
uniform sampler2D region_buffer : filter_nearest;
uniform sampler2D contour_buffer : filter_nearest;
uniform sampler2D light_probe : filter_linear, repeat_disable;
uniform sampler2DArray stitch_maps : filter_linear, repeat_disable;
uniform vec4 grid_size;
uniform vec3 main_light;
uniform vec3 wooden_hoop;

DECLARE_VARYINGS

#include "shared.gdshaderinc"

void vertex() {
    Spot spot = grid_vertex(VERTEX_ID);
    WRITE_VARYINGS
    VERTEX = spot.position;
}

void fragment() {
    Spot spot;
    READ_VARYINGS
    spot.pixel = pixel_width(dFdx(spot.position), dFdy(spot.position));
    Embroidery result = embroidery(spot, vec4(0.0, 0.0, 1.0, 0.0));
    if (result.cover < 0.5) {
        discard;
    }
    vec4 clip = PROJECTION_MATRIX * VIEW_MATRIX * vec4(result.position, 1.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    ALBEDO = mix(result.color * 12.92, 1.055 * pow(result.color, vec3(1.0 / 2.4)) - 0.055, step(0.0031, result.color));
    DEPTH = clip.z / clip.w * 0.5 + 0.5;
#else
    ALBEDO = result.color;
    DEPTH = clip.z / clip.w;
#endif
}
