"""A picture brought to the size at which it is worked on: a whole number of pixels to a cell."""

from dataclasses import dataclass

import numpy as np

from .. import color
from ..arrays import Bytes, Floats, Ints, Mask

OPAQUE = 100.0  # the fourth channel of a shade, so that an edge against nothing is as strong as black on white

_USUAL_SIDE = 512  # pixels
_DENSITIES = (6, 32)  # the fewest and most pixels to a cell
_SAMPLES = 3  # source pixels read for each working one, at least, along each axis
_STRIP = 1 << 20  # pixels converted at a time


@dataclass(frozen=True, eq=False)
class Raster:
    """Arrays are (channels, height, width), with rows from the bottom."""

    srgb: Floats  # from 0 to 1, not multiplied by alpha
    shades: Floats  # CIELAB and OPAQUE, all multiplied by alpha, so that a blend lies between its two sides
    density: int  # pixels to a cell
    grain: float  # pixels to one of the source's, or 1 if those are finer


def rasterise(pixels: Bytes, columns: int, rows: int) -> Raster:
    density = int(np.clip(round(_USUAL_SIDE / max(columns, rows)), *_DENSITIES))
    height, width = rows * density, columns * density
    grain = max(max(height, width) / max(pixels.shape[:2]), 1)
    up, across = (max(have // (want * _SAMPLES), 1) for have, want in zip(pixels.shape, (height, width), strict=False))
    pixels = pixels[up // 2 :: up, across // 2 :: across]
    strips = np.array_split(pixels, min(pixels[..., 0].size // _STRIP + 1, len(pixels)))
    narrowed = np.concatenate([_resampled(_premultiplied(strip).swapaxes(0, 1), width) for strip in strips], axis=1)
    resampled = _resampled(narrowed.swapaxes(0, 1), height)
    alpha = resampled[..., 3:]
    srgb = np.minimum(resampled[..., :3] / np.maximum(alpha, np.float32(1e-6)), 1)
    srgb = np.moveaxis(srgb, -1, 0)
    return Raster(srgb, shades_of(srgb, alpha[..., 0]), density, grain)


def shades_of(srgb: Floats, alpha: Floats) -> Floats:
    lab = np.moveaxis(color.to_lab(np.moveaxis(srgb, 0, -1)), -1, 0)
    return np.concatenate([lab * alpha, OPAQUE * alpha[None]]).astype(np.float32, order="C")


def _premultiplied(pixels: Bytes) -> Floats:
    values = pixels * np.float32(1 / 255)
    values[..., :3] *= values[..., 3:]
    return values


def _resampled(values: Floats, count: int) -> Floats:
    """Along the first axis: the mean over each new pixel's width, or over one old pixel's if that is wider."""
    scale = len(values) / count
    width = max(scale, 1)
    start = (np.arange(count) + 0.5) * scale - width / 2
    values = np.ascontiguousarray(values)
    total = np.zeros((count, *values.shape[1:]), np.float32)
    for tap in range(int(np.ceil(width)) + 1):
        index = np.floor(start) + tap
        share = np.maximum(np.minimum(index + 1, start + width) - np.maximum(index, start), 0) / width
        total += values.take(index.astype(np.intp), axis=0, mode="clip") * share.astype(np.float32)[:, None, None]
    return total


def neighbours(values: Floats, up: int, right: int) -> tuple[Floats, Floats]:
    """The (..., height, width) values that lie so far from each pixel, and as far the other way."""
    reach = max(abs(up), abs(right))
    padded = np.pad(values, [(0, 0)] * (values.ndim - 2) + [(reach, reach)] * 2, mode="edge")
    height, width = values.shape[-2:]
    one, other = (padded[..., reach + way * up :, reach + way * right :][..., :height, :width] for way in (1, -1))
    return one, other


def near_edges(labels: Ints) -> Mask:
    """The pixels that have an unlike one beside them."""
    padded = np.pad(labels, 1, mode="edge")
    unlike = (padded[2:, 1:-1] != labels) | (padded[:-2, 1:-1] != labels)
    return np.asarray(unlike | (padded[1:-1, 2:] != labels) | (padded[1:-1, :-2] != labels))


def blurred(values: Floats, deviation: float) -> Floats:
    """Nearly a Gaussian of that many pixels: three taps at a time, ever further apart."""
    variance, reach = deviation**2, 1
    while variance > 0:
        share = min(variance / reach**2, 0.5)
        for step in ((reach, 0), (0, reach)):
            one, other = neighbours(values, *step)
            values = (one + other) * (share / 2) + values * (1 - share)
        variance = variance - reach**2 / 2
        reach *= 2
    return values


def squared(vectors: Floats) -> Floats:
    """The squared lengths along the first axis."""
    return np.asarray(np.einsum("i...,i...->...", vectors, vectors))


def distances(shades: Floats, centres: Floats) -> Floats:
    """(centres, ...) squared, from (4, ...) shades to (centres, 4)."""
    flat, centres = shades.reshape(len(shades), -1), centres.astype(shades.dtype)
    found = squared(flat) + squared(centres.T)[:, None] - 2 * centres @ flat
    return np.asarray(np.maximum(found, 0).reshape(len(centres), *shades.shape[1:]))
