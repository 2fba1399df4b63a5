"""Triangle meshes, and making one from a row of rings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .skeins import Finish


@dataclass(frozen=True, eq=False)
class Solid:
    """Lengths are in cells. All but `triangles` has an entry for each vertex."""

    finish: Finish
    triangles: Ints  # (triangles, 3), anticlockwise from outside
    positions: Floats  # (vertices, 3)
    color: Floats  # (vertices, 3) linear
    along: Floats  # the coordinate that the variation goes by
    grain: Floats  # (vertices, 3): where it lies in a noise whose features are its fibres


def joined(solids: Sequence[Solid]) -> Solid:
    """For solids of one finish. The arrays become Blender's own types, which also take half the memory."""
    firsts = np.cumsum([0, *(len(solid.positions) for solid in solids[:-1])])
    triangles = np.concatenate(
        [solid.triangles + first for solid, first in zip(solids, firsts, strict=True)], dtype=np.int32
    )
    columns = zip(*((solid.positions, solid.color, solid.along, solid.grain) for solid in solids), strict=True)
    return Solid(solids[0].finish, triangles, *(np.concatenate(column, dtype=np.float32) for column in columns))


def bands(ring: Ints, following: Ints, sides: int) -> Ints:
    """The triangles between pairs of rings, whose vertices are numbered ring by ring.

    They face outward if each ring runs anticlockwise as seen from the one that follows it.
    """
    side = np.arange(sides)
    a, b, c, d = (each[:, None] * sides + step for each in (ring, following) for step in (side, np.roll(side, -1)))
    return np.stack([a, b, c, b, d, c], axis=-1).reshape(-1, 3)


def lofted(finish: Finish, rings: Floats, color: Floats, grain: Floats) -> Solid:
    """Through (rings, sides, 3) points. A ring that has shrunk to a point closes it."""
    count, sides, _ = rings.shape
    triangles, positions = bands(np.arange(count - 1), np.arange(1, count), sides), rings.reshape(-1, 3)
    grain = grain.reshape(-1, 3)
    return Solid(finish, triangles, positions, np.broadcast_to(color, positions.shape), grain[:, 2], grain)
