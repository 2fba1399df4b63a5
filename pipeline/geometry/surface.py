"""The true surface of yarn: elliptical rings, square to a Catmull-Rom spline through the points of its axis."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..stitches.yarn import unit
from . import lines
from .solids import bands
from .spinning import pressed

SIDES = 6  # of a ring, before refinement


class Spots(NamedTuple):
    """Places on the surface."""

    tube: Ints
    way: Floats  # in points of the axis, from the tube's first
    turn: Floats  # in turns round it, from `left` towards the top


@dataclass(frozen=True, eq=False)
class Tubes:
    """The arrays have an entry for each point of an axis."""

    line: Ints
    centre: Floats  # (points, 3)
    left: Floats  # (points, 3): a unit vector square to the axis
    radius: Floats
    flatness: float
    period: float = 0.0  # if not 0, each tube goes on for ever, and repeats after this distance along x

    @cached_property
    def firsts(self) -> Ints:
        return np.flatnonzero(lines.firsts(self.line))

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.firsts, append=len(self.line))

    def swept(self, stride: int = 1) -> tuple[Spots, Ints]:
        """The vertices and triangles of a plain mesh, with a ring at every `stride`-th point. Its ends are open."""
        tube = lines.numbered(lines.firsts(self.line))
        way = np.arange(len(tube)) - self.firsts[tube]
        tube, way = tube[way % stride == 0], way[way % stride == 0]
        ring, is_last = np.arange(len(tube)), lines.lasts(tube)
        following = np.where(is_last, lines.ends_of(tube)[0], ring + 1)
        joins = ~is_last | bool(self.period)
        spots = Spots(tube.repeat(SIDES), way.repeat(SIDES).astype(float), np.tile(np.arange(SIDES) / SIDES, len(tube)))
        return spots, bands(ring[joins], following[joins], SIDES)

    def halfway(self, spots: Spots, one: Ints, other: Ints) -> Spots:
        """Between pairs of spots, the short way round."""
        tube, way, turn = (each[one] for each in spots)
        step, size = spots.way[other] - way, self.sizes[tube]
        way = (way + ((step + size / 2) % size - size / 2) / 2) % size if self.period else way + step / 2
        return Spots(tube, way, (turn + ((spots.turn[other] - turn + 0.5) % 1 - 0.5) / 2) % 1)

    def between(self, start: Floats, end: Floats) -> Floats:
        """The vectors along edges, of which some may lead into the next repeat."""
        edge = end - start
        if self.period:
            edge[:, 0] -= self.period * np.rint(edge[:, 0] / self.period)
        return edge

    def at(self, spots: Spots) -> Floats:
        """(spots, 3) positions."""
        # The spots of a ring often follow one another, and then share the work on the axis.
        begins = lines.firsts(spots.tube) | (np.diff(spots.way, prepend=-1) != 0)
        centre, left, up = (each[lines.numbered(begins)] for each in self._rings(spots.tube[begins], spots.way[begins]))
        angle = 2 * np.pi * spots.turn[:, None]
        return np.asarray(centre + np.cos(angle) * left + np.sin(angle) * up)

    def linear(self, values: Floats, spots: Spots) -> Floats:
        """Any value that each point of the axes has."""
        index, _, share = self._around(spots.tube, spots.way)
        start, end = values[index[1]], values[index[2]]
        return np.asarray(start + (end - start) * share.reshape((-1,) + (1,) * (values.ndim - 1)))

    def _rings(self, tube: Ints, way: Floats) -> tuple[Floats, Floats, Floats]:
        """Their centres, and two radii."""
        index, laps, share = self._around(tube, way)
        points = np.column_stack([self.centre, self.left, self.radius])[index]
        points[..., 0] += laps * self.period
        (a, b, c, d), t = points, share[:, None]
        first, second, third = (c - a) / 2, a - 2.5 * b + 2 * c - d / 2, 1.5 * (b - c) + (d - a) / 2
        value = b + t * (first + t * (second + t * third))
        tangent = unit((first + t * (2 * second + 3 * t * third))[:, :3])
        up = unit(np.cross(tangent, value[:, 3:6]))
        left, up = (pressed(each, tangent, self.flatness) * value[:, 6:] for each in (np.cross(up, tangent), up))
        return value[:, :3], left, up

    def _around(self, tube: Ints, way: Floats) -> tuple[Ints, Ints, Floats]:
        """(4, spots) points of the spline, the repeats that each lies on, and the share of the way between the middle two."""
        whole = np.floor(way).astype(np.intp)
        step, size = whole + np.arange(-1, 3)[:, None], self.sizes[tube]
        laps, step = np.divmod(step, size) if self.period else (0 * step, step.clip(0, size - 1))
        return self.firsts[tube] + step, laps, way - whole
