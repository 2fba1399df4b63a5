"""Dragging a point in the plane, with the sheet around it. Positions are complex numbers, x + iy, in cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..grid.lattice import Lattice, quantise

_STRIDE = 1 / 16  # of the radius
_THINNEST = 0.08  # of a regular triangle's area: enough to outlast quantising, and to be seen


def dragged(lattice: Lattice, offsets: Floats, grabbed: tuple[int, int], move: complex, radius: float) -> Floats:
    """`grabbed` is a point's row and column. The rim only slides along itself, so that the level keeps its frame.

    The sheet flows: a soft bump of velocity travels with the point in short strides, so what lies ahead is squeezed
    and never overtaken. The drag stops short where a triangle would get too thin.
    """
    x, y, _ = lattice.places()
    rest = x + 1j * y
    start = rest + offsets[0] + 1j * offsets[1]
    reached = np.nonzero(np.abs(start - start[grabbed]) < radius + abs(move))
    window = tuple(slice(max(index.min() - 1, 0), index.max() + 2) for index in reached)
    velocity = move.real * _freedom(x, grabbed, radius) + 1j * move.imag * _freedom(y, grabbed, radius)
    points, held = start[window], (grabbed[0] - window[0].start, grabbed[1] - window[1].start)
    floor = np.minimum(_areas(points) / 2, _THINNEST / lattice.subdivisions**2)
    floor[floor <= 0] = -np.inf  # folded before

    strides = math.ceil(abs(move) / (_STRIDE * radius))
    for _ in range(strides):
        near = 1 - np.minimum(np.abs(points - points[held]) / radius, 1) ** 2
        further = points + near**2 * velocity[window] / strides
        if (_areas(_quantised(further - rest[window]) + rest[window]) < floor).any():
            break
        points = further
    result, moved = offsets.copy(), _quantised(points - rest[window])
    result[0][window], result[1][window] = moved.real, moved.imag
    return result


def _freedom(places: Floats, grabbed: tuple[int, int], radius: float) -> Floats:
    """How freely each point moves along an axis: not at all on the two sides of the grid that are square to it."""
    room = np.minimum(places, places.max() - places)
    return np.asarray(np.sin(np.pi / 2 * np.minimum(room / (min(room[grabbed], radius) or radius), 1)))


def _quantised(moves: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(quantise(moves.real) + 1j * quantise(moves.imag))


def _areas(points: NDArray[Any]) -> Floats:
    """Doubled, of each primitive's two triangles."""
    right, up = np.diff(points, axis=1), np.diff(points, axis=0)
    return np.stack([(right[:-1].conj() * up[:, :-1]).imag, (right[1:].conj() * up[:, 1:]).imag])
