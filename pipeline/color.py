"""Colours: 8-bit sRGB codes packed as 0xRRGGBB, their text form, and linear light."""

import numpy as np

from .arrays import Floats, Ints

# sRGB in the form that Blender's colour management uses, where the line meets the curve without a kink.
# With the standard's rounded constants, a 16-bit file would not get its codes back.
_GAMMA = 2.4
_OFFSET = 0.055
_KNEE = _OFFSET / (_GAMMA - 1)
_LINEAR_KNEE = ((_KNEE + _OFFSET) / (1 + _OFFSET)) ** _GAMMA


def to_linear(encoded: Floats) -> Floats:
    curve = ((np.maximum(encoded, _KNEE) + _OFFSET) / (1 + _OFFSET)) ** _GAMMA
    return np.where(encoded <= _KNEE, encoded * (_LINEAR_KNEE / _KNEE), curve)


def to_srgb(linear: Floats) -> Floats:
    curve = (1 + _OFFSET) * np.maximum(linear, _LINEAR_KNEE) ** (1 / _GAMMA) - _OFFSET
    return np.asarray(np.where(linear <= _LINEAR_KNEE, linear * (_KNEE / _LINEAR_KNEE), curve))


def pack(channels: Ints) -> Ints:
    """(..., 3) codes of 0 to 255 as (...) 0xRRGGBB."""
    red, green, blue = np.moveaxis(channels.astype(np.int32), -1, 0)
    return np.asarray(red << 16 | green << 8 | blue)


def unpack(colors: Ints) -> Ints:
    return np.asarray(colors[..., None] >> np.array([16, 8, 0]) & 255)


def to_hex(color: int) -> str:
    return f"#{color:06x}"
