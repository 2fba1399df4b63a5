"""Tracing a region's outlines through the lattice."""

import numpy as np

from ..arrays import Ints, Mask

_WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # (x, y), each a left turn from the one before
_STARTS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])  # the corner at which a cell's side sets out that way


def trace(inside: Mask, subdivisions: int) -> list[Ints]:
    """Each closed outline of the (rows, columns) cells as (points, 2) lattice indices x, y, with the cells on its left.

    The outer one comes first. Where two cells meet at a corner only, it turns left and keeps them apart.
    """
    padded = np.pad(inside, 1)
    beyond = (padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2])
    row, column, way = np.nonzero(inside[..., None] & ~np.stack(beyond, axis=-1))
    starts = np.column_stack([column, row]) + _STARTS[way]
    ends = starts + _WAYS[way]

    leaving = np.full((inside.shape[1] + 1, inside.shape[0] + 1, 4), -1)
    leaving[starts[:, 0], starts[:, 1], way] = np.arange(len(way))
    left, ahead, right = (leaving[ends[:, 0], ends[:, 1], (way + turn) % 4] for turn in (1, 0, 3))
    following = np.where(left >= 0, left, np.where(ahead >= 0, ahead, right)).tolist()

    steps = np.arange(subdivisions)[:, None]
    return [
        (starts[sides, None] * subdivisions + _WAYS[way[sides], None] * steps).reshape(-1, 2)
        for sides in _cycles(following)
    ]


def _cycles(following: list[int]) -> list[list[int]]:
    cycles, seen = [], set()
    for side in range(len(following)):
        cycle = []
        while side not in seen:
            seen.add(side)
            cycle.append(side)
            side = following[side]  # noqa: PLW2901 (walks on from the loop's side)
        if cycle:
            cycles.append(cycle)
    return cycles
