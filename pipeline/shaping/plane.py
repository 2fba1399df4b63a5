"""The lattice's points in the plane, as complex numbers x + iy in cells."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, Mask
from ..grid.lattice import Lattice, quantise

Places = NDArray[np.complexfloating[Any, Any]]

TINY = 1e-12  # keeps a division by a length that may be zero finite
_SHARPENINGS = 3  # of the low-pass filter, which then leaves long waves their full height
_GAUSSIAN_REACH = 4  # standard deviations


def rest_places(lattice: Lattice) -> Places:
    rows, columns = lattice.shape
    return np.asarray((np.arange(columns) + 1j * np.arange(rows)[:, None]) / lattice.subdivisions)


def places_of(lattice: Lattice, offsets: Floats) -> Places:
    return np.asarray(rest_places(lattice) + offsets[0] + 1j * offsets[1])


def offsets_of(lattice: Lattice, places: Places, heights: Floats | float = 0.0) -> Floats:
    moved = places - rest_places(lattice)
    return quantise(np.stack([moved.real, moved.imag, np.broadcast_to(heights, moved.shape)]))


def dot(one: Places, other: Places) -> Floats:
    return np.asarray(one.real * other.real + one.imag * other.imag)


def cross(one: Places, other: Places) -> Floats:
    return np.asarray(one.real * other.imag - one.imag * other.real)


def unit(vectors: Places) -> Places:
    return np.asarray(vectors / (np.abs(vectors) + TINY))


def summed(index: Ints, vectors: Places, count: int) -> Places:
    """For each of `count` indices, the sum of the vectors that have it."""
    return np.asarray(np.bincount(index, vectors.real, count) + 1j * np.bincount(index, vectors.imag, count))


def grown(marked: Mask, reach: int) -> Mask:
    """With all that lies within `reach` rows and columns of a mark."""
    marked = marked.copy()
    for lines in (marked, marked.T):
        done = 0
        while done < reach:
            stride = min(done + 1, reach - done)
            lines[stride:] |= lines[:-stride].copy(order="K")
            lines[:-stride] |= lines[stride:].copy(order="K")
            done += stride
    return marked


def corners_of(primitives: Mask) -> Mask:
    padded = np.pad(primitives, 1)
    return np.asarray(padded[1:, 1:] | padded[1:, :-1] | padded[:-1, 1:] | padded[:-1, :-1])


def outline_steps(lattice: Lattice, cells: Ints) -> tuple[Mask, Mask]:
    """Which steps from a point to its right, and from a point upwards, lie between unlike cells."""
    primitives = cells.repeat(lattice.subdivisions, axis=0).repeat(lattice.subdivisions, axis=1)
    return (
        np.pad(primitives[1:] != primitives[:-1], ((1, 1), (0, 0))),
        np.pad(primitives[:, 1:] != primitives[:, :-1], ((0, 0), (1, 1))),
    )


def at_points(rightward: NDArray[Any], upward: NDArray[Any]) -> NDArray[Any]:
    """For each point, the sum of a value over the steps that touch it."""
    across, up = np.pad(rightward, ((0, 0), (1, 1))), np.pad(upward, ((1, 1), (0, 0)))
    return np.asarray(across[:, 1:] + across[:, :-1] + up[1:] + up[:-1])


def outline_points(lattice: Lattice, cells: Ints) -> Mask:
    return at_points(*outline_steps(lattice, cells))


def low_pass(values: Places, deviation: float, passes: int = 1) -> Places:
    """A Gaussian blur that carries slopes on past the edges. Each further pass restores more of the long waves."""
    margin = round(_GAUSSIAN_REACH * deviation)
    for _ in range(2):
        padded = np.pad(values, ((0, 0), (margin, margin)), mode="reflect", reflect_type="odd")
        ramp = np.linspace(padded[:, 0], padded[:, -1], padded.shape[1], axis=1)  # without it the ends would not meet
        gaussian = np.exp(-2 * (np.pi * deviation * np.fft.fftfreq(padded.shape[1])) ** 2)
        kept = np.fft.ifft(np.fft.fft(padded - ramp) * (1 - (1 - gaussian) ** passes))
        values = (kept + ramp)[:, margin:-margin].T
    return values


def broad_bend(lattice: Lattice, moves: Places, width: float) -> Places:
    """The points' moves, without the detail that a Gaussian of `width` cells removes: Tukey's twicing, repeated."""
    return low_pass(moves, width * lattice.subdivisions, _SHARPENINGS)


def sampled(values: NDArray[Any], at: Places) -> NDArray[Any]:
    """Bilinear samples of (rows, columns, ...) values at places column + i row, held to the array."""
    height, width = values.shape[:2]
    x, y = np.clip(at.real, 0, width - 1), np.clip(at.imag, 0, height - 1)
    column, row = x.astype(np.intp), y.astype(np.intp)
    right, above = np.minimum(column + 1, width - 1), np.minimum(row + 1, height - 1)
    x, y = (share.reshape(share.shape + (1,) * (values.ndim - 2)) for share in (x - column, y - row))
    low, high = (values[line, column] * (1 - x) + values[line, right] * x for line in (row, above))
    return np.asarray(low * (1 - y) + high * y)
