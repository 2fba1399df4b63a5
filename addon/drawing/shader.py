"""The shared shader sources, compiled for Blender."""

import functools
from pathlib import Path
from typing import Any

import gpu
from gpu.types import GPUShader, GPUShaderCreateInfo, GPUStageInterfaceInfo

from ...pipeline.shaders import sources


@functools.cache
def embroidery_shader() -> GPUShader:
    return gpu.shader.create_from_info(shader_info(fragment_source()))


def fragment_source() -> str:
    return sources.source(sources.FRAGMENT) + _main("fragment", "spot.{0} = spot_{0};")


def shader_info(fragment_source: str) -> GPUShaderCreateInfo:
    """The grid's vertex stage and all inputs and outputs, with the given fragment stage."""
    spot = GPUStageInterfaceInfo("tambour_spot")
    for name, kind in sources.VARYINGS.items():
        declare: Any = spot.flat if kind.startswith("i") else spot.smooth
        declare(kind.upper(), f"spot_{name}")

    info = GPUShaderCreateInfo()
    info.push_constant("MAT4", "to_clip")
    info.push_constant("VEC4", "eye_position")
    info.push_constant("VEC4", "grid_size")
    info.push_constant("VEC4", "main_light")  # w carries View.pixel_scale, as these already fill the 128 bytes
    info.push_constant("VEC4", "wooden_hoop")
    for slot, name in enumerate(("point_buffer", "cell_buffer", "region_buffer", "contour_buffer", "light_probe")):
        info.sampler(slot, "FLOAT_2D", name)
    info.sampler(5, "FLOAT_2D_ARRAY", "stitch_maps")
    info.vertex_out(spot)
    info.fragment_out(0, "VEC4", "out_color")
    if hasattr(info, "depth_write"):  # from Blender 4.5
        info.depth_write("ANY")
    info.vertex_source(sources.source(sources.VERTEX) + _main("vertex", "spot_{0} = spot.{0};"))
    info.fragment_source(fragment_source)
    return info


def _main(stage: str, copy: str) -> str:
    return (Path(__file__).parent / f"{stage}.glsl").read_text("utf-8").replace("VARYINGS;", sources.hand_over(copy))
