"""The colour and the finish of each stitch: its thread's, or its step in a blend of two, as in dye.glsl."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Ints
from ..artwork import FLOWS, NONE
from ..hoop import CONTOUR_SAMPLES, Hoop
from ..presets import FINISHES
from ..shaders.buffers import region_buffer
from .buckets import Places
from .skeins import Finish

_BLEND_STEPS = 4  # from one thread's colour to the other's
_INTERLEAVING = 0.25  # the share of a blend over which stitches stray into another step
# Against the light that the studio adds. Measured by matching path-traced pictures of the sampler to the preview's.
_ESCAPE = {"cloth": 0.75, "endless": 0.86, "cut": 0.92, "whole": 0.8, "looped": 0.62, "knitted": 0.58}
_WOOLLY = 0.7  # the roughness from which a thread has hairs, as in fuzz.glsl
_DYE_TEXELS = [2, 5]  # of a region in the region buffer: its thread's colour, and that of the one it blends into
_TEXELS_A_ROW = 256


@dataclass(frozen=True, eq=False)
class Dyes:
    hoop: Hoop
    colors: Floats  # (regions, 2, 3) linear: as the preview has them, where even black reflects some light
    finishes: tuple[Finish, ...]
    finish: Ints  # (threads,): an index into those

    @classmethod
    def of(cls, hoop: Hoop) -> Self:
        texels = region_buffer(hoop.regions, hoop.threads, hoop.stitches, hoop.setting)
        colors = texels.reshape(len(texels) * _TEXELS_A_ROW, -1, 4)[: len(hoop.regions), _DYE_TEXELS, :3]
        looks = [(thread.roughness, thread.metallic, thread.variation) for thread in hoop.threads]
        alike = {look: number for number, look in enumerate(dict.fromkeys(looks))}
        finishes = tuple(Finish(_name_of(*look[:2]), *look, is_wool=look[0] > _WOOLLY) for look in alike)
        return cls(hoop, colors, finishes, np.array([alike[look] for look in looks], np.intp))

    def dye(self, region: Ints, measure: Floats, chance: Floats) -> tuple[Floats, Ints]:
        """Colours and finishes. A needleworker has only a few shades between two threads, and lets them interleave."""
        first, second, start, end = (
            self.hoop.regions[key][region] for key in ("thread", "blend", "blend_start", "blend_end")
        )
        share = (measure - start) / np.maximum(end - start, 1e-3) + (chance - 0.5) * _INTERLEAVING
        share = np.rint(share.clip(0, 1) * _BLEND_STEPS) / _BLEND_STEPS * (second != NONE)
        one, other = np.sqrt(self.colors[region]).swapaxes(0, 1)
        return (one + (other - one) * share[:, None]) ** 2, self.finish[np.where(share > 0.5, second, first)]


def _name_of(roughness: float, metallic: float) -> str:
    """That of the nearest preset."""
    return min(
        FINISHES, key=lambda name: abs(FINISHES[name].roughness - roughness) + abs(FINISHES[name].metallic - metallic)
    )


def of_fibres(color: Floats, kind: str) -> Floats:
    """What single fibres must reflect for a stitch of that kind, or for "cloth", to show a linear colour.

    If the share e of the light escapes at each bounce, fibres that reflect a show as a e / (1 - a (1 - e)).
    """
    escape = _ESCAPE[kind]
    return np.asarray(color / (escape + color * (1 - escape)))


def blend_measure(hoop: Hoop, region: Ints, position: Places, place: Places, kind: str) -> Floats:
    """As docs/format.md defines it, for stitches of that kind that are anchored there."""
    flow, angle, x, y, scale = (hoop.regions[key][region] for key in ("flow", "angle", "centre_x", "centre_y", "scale"))
    fan = flow == FLOWS.index("fan")
    ray = (place - fan * (x + 1j * y)) * np.exp(-1j * np.radians(angle))
    measure = np.where(fan, -np.angle(ray), -ray.imag) if kind == "endless" else np.where(fan, np.abs(ray), ray.real)
    if hoop.contours is None:
        return np.asarray(measure)
    x, y, heading, _ = hoop.contours[
        :, _sample(place.imag, hoop.lattice.rows), _sample(place.real, hoop.lattice.columns)
    ]
    depth = ((position - x - 1j * y) * np.exp(-1j * heading)).imag
    depth = np.floor(depth / scale) * scale if kind in {"looped", "knitted"} else depth
    is_own = hoop.cells[_cell(place.imag, hoop.lattice.rows), _cell(place.real, hoop.lattice.columns)] == region
    return np.asarray(np.where(flow == FLOWS.index("outline"), depth * is_own, measure))


def _cell(coordinate: Floats, cells: int) -> Ints:
    return np.asarray(coordinate.clip(0, cells - 1).astype(np.intp))


def _sample(coordinate: Floats, cells: int) -> Ints:
    cell = _cell(coordinate, cells)
    return np.asarray(cell * CONTOUR_SAMPLES + np.rint((coordinate - cell).clip(0, 1) * (CONTOUR_SAMPLES - 1)), np.intp)
