"""Which cell of a bent grid a line of sight meets."""

import numpy as np

from ..arrays import Floats
from .lattice import Lattice


def cell_on_ray(lattice: Lattice, offsets: Floats, origin: Floats, way: Floats) -> tuple[int, int] | None:
    """The column and row of the first primitive that the ray meets, if any. All is in cells.

    Seen along the ray, the ray is a point, and it lies in a triangle if it is on the same side of all three edges.
    """
    points = lattice.places() + offsets - origin[:, None, None]
    axes = np.linalg.svd(way[None])[2]  # its last two rows are square to the ray
    x, y = np.tensordot(axes[1:], points, 1)
    seen = x + 1j * y
    right, up = seen[:-1, 1:], seen[1:, :-1]
    hit = np.zeros(right.shape, bool)
    for corner in (seen[:-1, :-1], seen[1:, 1:]):
        sides = np.stack([(a.conj() * b).imag for a, b in ((corner, right), (right, up), (up, corner))])
        hit |= ((sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)) & sides.any(axis=0)
    distance = np.where(hit, np.tensordot(way, points[:, :-1, :-1], 1), np.inf)
    distance[distance < 0] = np.inf
    if np.isinf(distance).all():
        return None
    row, column = np.unravel_index(distance.argmin(), distance.shape)
    return int(column) // lattice.subdivisions, int(row) // lattice.subdivisions
