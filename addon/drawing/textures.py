"""Uploading arrays as textures."""

from collections.abc import Sequence

import numpy as np
from gpu.types import Buffer, GPUTexture

from ...pipeline.arrays import Bytes, Floats


def float_texture(texels: Floats) -> GPUTexture:
    """From (height, width, 4) float32."""
    return GPUTexture(texels.shape[1::-1], format="RGBA32F", data=_buffer(texels))


def filtered_array(layers: Sequence[Bytes]) -> GPUTexture:
    """From (height, width, 4) 8-bit layers. Blender takes only floats, whatever the texture stores."""
    texels = np.stack(layers, dtype=np.float32)
    texels /= 255
    texture = GPUTexture(texels.shape[2:0:-1], layers=len(layers), format="RGBA8", data=_buffer(texels))
    if hasattr(texture, "filter_mode"):  # from Blender 5.1; before, it is always on
        texture.filter_mode(True)
    return texture


def _buffer(texels: Floats) -> Buffer:
    return Buffer("FLOAT", texels.size, texels.ravel())
