"""The lattice's points in the plane, as complex numbers x + iy in cells."""

import numpy as np

from ..arrays import Floats, Ints, Places
from ..grid.lattice import Lattice, quantise

TINY = 1e-12  # keeps a division by a length that may be zero finite


def rest_places(lattice: Lattice) -> Places:
    rows, columns = lattice.shape
    return np.asarray((np.arange(columns) + 1j * np.arange(rows)[:, None]) / lattice.subdivisions)


def places_of(lattice: Lattice, offsets: Floats) -> Places:
    return np.asarray(rest_places(lattice) + offsets[0] + 1j * offsets[1])


def offsets_of(lattice: Lattice, places: Places, heights: Floats) -> Floats:
    moved = places - rest_places(lattice)
    return quantise(np.stack([moved.real, moved.imag, heights]))


def dot(one: Places, other: Places) -> Floats:
    return np.asarray(one.real * other.real + one.imag * other.imag)


def cross(one: Places, other: Places) -> Floats:
    return np.asarray(one.real * other.imag - one.imag * other.real)


def unit(vectors: Places) -> Places:
    return np.asarray(vectors / (np.abs(vectors) + TINY))


def summed(index: Ints, vectors: Places, count: int) -> Places:
    """For each of `count` indices, the sum of the vectors that have it."""
    return np.asarray(np.bincount(index, vectors.real, count) + 1j * np.bincount(index, vectors.imag, count))
