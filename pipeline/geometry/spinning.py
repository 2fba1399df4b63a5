"""Spinning a skein into its plies and fibres, as curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Ints
from ..stitches.sewing import UNDERLAY_YARN
from ..stitches.spin import Strands, spin
from ..stitches.yarn import Path, Rings, Yarn
from . import lines, noise
from .skeins import Axes, Finish, Skein

_AT_A_TIME = 100_000  # points of curves
_FEWEST_FIBRES = 4  # on a ply: with fewer it is left smooth
_FIBRE_GROWTH = -0.6  # the power of their share by which fewer fibres are thicker
_APART = 512.0  # cells over which the starts of yarns are strewn along the noise, so that neighbours are unrelated
_BETWEEN_LINES = 0.37  # cells of twist that are skipped from one line to the next


@dataclass(frozen=True, eq=False)
class Curves:
    """Catmull-Rom splines with a round section. Lengths are in cells. All but `sizes` has an entry for each point."""

    finish: Finish
    sizes: Ints  # the points of each curve
    positions: Floats  # (points, 3)
    radius: Floats
    color: Floats  # (points, 3) linear
    along: Floats  # the coordinate that the variation goes by


def with_fibres(yarn: Yarn, share: float) -> Yarn:
    """With that share of its fibres. An underlay is only glimpsed, and needs none."""
    fibres = round(yarn.fibres * share)
    if fibres < _FEWEST_FIBRES or yarn == UNDERLAY_YARN:
        return replace(yarn, fibres=0)
    return replace(yarn, fibres=fibres, fibre_radius=yarn.fibre_radius * (fibres / yarn.fibres) ** _FIBRE_GROWTH)


def strands_in(yarn: Yarn) -> int:
    return yarn.plies * (1 + yarn.fibres)


def noise_coordinate(axes: Axes) -> Floats:
    """It runs on along each yarn, also where that passes under others."""
    start = axes.centre[lines.ends_of(axes.line)[0]]
    return np.asarray(axes.along + _APART * noise.chance(*np.rint(start[:, :2].T * 1024)))


def spun(yarn: Yarn, axes: Axes, rng: np.random.Generator) -> Strands:
    """All the lines are spun as one length of yarn."""
    tangent = lines.tangents(axes.line, axes.centre)
    left = lines.sideways(axes.line, tangent)
    radius = yarn.radius * axes.swell[:, None]
    across, up = (pressed(each, tangent, yarn.flatness) * radius for each in (left, np.cross(tangent, left)))
    distance = np.cumsum(np.where(lines.firsts(axes.line), _BETWEEN_LINES, np.diff(axes.along, prepend=0)))
    strands = spin(Path(yarn, axes.centre), Rings(axes.centre, across, up, distance, axes.line), rng)
    # `spin` takes a ply's radius from `across`, which is not level here.
    return replace(strands, ply_radius=strands.ply_radius * radius[:, 0] / np.maximum(np.linalg.norm(across, axis=1), 1e-12))


def pressed(spoke: Floats, tangent: Floats, flatness: float) -> Floats:
    """A ring's radius, for yarn that lies flat against the cloth and becomes round as it turns to go through it."""
    upward = np.array([0, 0, 1]) - tangent * tangent[:, 2:]
    return np.asarray(spoke - (1 - flatness) * spoke[:, 2:] * upward)


def curves_of(skeins: Sequence[Skein], share: float) -> Curves:
    """For skeins of one finish, with that share of their fibres."""
    rng, parts = np.random.default_rng(0), []
    for skein in skeins:
        yarn = with_fibres(skein.yarn, share)
        parts += [_curves(yarn, batch.axes, rng) for batch in skein.batches(_AT_A_TIME // strands_in(yarn))]
    return Curves(skeins[0].finish, *map(np.concatenate, zip(*parts, strict=True)))


def _curves(yarn: Yarn, axes: Axes, rng: np.random.Generator) -> tuple[Ints, Floats, Floats, Floats, Floats]:
    strands, count = spun(yarn, axes, rng), len(axes.line)
    # A curve is round. One that is as wide as a flattened ply is sunk until its top is where the ply's is.
    cores = strands.plies - np.outer(strands.ply_radius * (1 - yarn.flatness), [0, 0, 1])
    positions = np.concatenate([cores, strands.fibres.reshape(-1, count, 3)], dtype=np.float32)
    of_fibres = strands.fibre_radius.reshape(-1, 1) * axes.swell
    radius = np.concatenate([np.tile(strands.ply_radius, (yarn.plies, 1)), of_fibres], dtype=np.float32)
    shade = np.concatenate([np.ones((yarn.plies, count)), strands.fibre_shade.reshape(-1, count)], dtype=np.float32)
    color = shade[..., None] * axes.color.astype(np.float32)
    sizes = np.diff(np.flatnonzero(lines.firsts(axes.line)), append=count)
    along = np.tile(noise_coordinate(axes).astype(np.float32), len(positions))
    return np.tile(sizes, len(positions)), positions.reshape(-1, 3), radius.ravel(), color.reshape(-1, 3), along
