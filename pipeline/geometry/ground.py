"""The bent grid that yarn is laid on: between places and positions, distances to outlines, and the padding's height.

A place is on the regular lattice, and a position is where the artist has moved it to. Both are x + iy, in cells.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats, Ints
from ..grid import borders
from ..hoop import Hoop
from .buckets import Buckets, Places, boxes_around

REACH = 0.5  # cells from an outline within which `depth` is exact
_PILLOW_SLOPE = 0.7  # at the outline, for a padding of 1
_PILLOW_REACH = 1.5  # cells from the outline over which a pillow flattens
_PILLOW_SAMPLES = 6  # along a cell's side
_PILLOW_ROUNDS = 4  # of smoothing, which round the ridge where two sides meet
_GUESSES = 2  # rounds in which a place past the grid is found, by undoing the shift of the last guess
_ON_EDGE = 1e-9  # of a triangle's size


class Spots(NamedTuple):
    """What lies at some positions."""

    place: Places
    region: Ints  # 0 on bare cloth and past the grid


class Ground:
    def __init__(self, hoop: Hoop) -> None:
        self.hoop = hoop
        x, y, _ = hoop.lattice.places() + hoop.offsets
        self.points: Places = x + 1j * y
        self._shifts = hoop.offsets[0] + 1j * hoop.offsets[1].astype(float)
        self._pieces: Ints = hoop.regions["piece"][hoop.cells]

    def position_at(self, place: Places) -> Places:
        """Past the grid, the cloth is moved as its rim is."""
        return np.asarray(place + _between(self._shifts, place * self.hoop.lattice.subdivisions))

    def height_at(self, place: Places) -> Floats:
        """Of the cloth."""
        return np.asarray(_between(self.hoop.offsets[2], place * self.hoop.lattice.subdivisions))

    def height_under(self, position: Places) -> Floats:
        """The same for positions, without the search where the cloth is flat."""
        if not self.hoop.offsets[2].any():
            return np.zeros(position.shape)
        return self.height_at(self.locate(position.ravel()).place).reshape(position.shape)

    def cell_points(self, cells: Ints) -> Places:
        """(cells, points of a cell): their positions, for cells numbered in row order."""
        step = self.hoop.lattice.subdivisions
        windows = sliding_window_view(self.points, (step + 1, step + 1))[::step, ::step]
        return np.asarray(windows[np.divmod(cells, self.hoop.lattice.columns)].reshape(len(cells), -1))

    def areas(self) -> Floats:
        """Of each region, in square cells."""
        rising, falling = self.points[1:, 1:] - self.points[:-1, :-1], self.points[1:, :-1] - self.points[:-1, 1:]
        (rows, columns), step = self.hoop.cells.shape, self.hoop.lattice.subdivisions
        of_cells = (rising.conj() * falling).imag.reshape(rows, step, columns, step).sum(axis=(1, 3)) / 2
        return np.asarray(np.bincount(self.hoop.cells.ravel(), of_cells.ravel(), len(self.hoop.regions)), float)

    def locate(self, position: Places) -> Spots:
        """The reverse of `position_at`: exact on the grid, and close past it."""
        lattice, points = self.hoop.lattice, self.points.ravel()
        place = position
        for _ in range(_GUESSES):
            place = place + position - self.position_at(place)
        region = np.zeros(len(position), np.intp)
        corners, buckets = self._triangles
        for point, triangle in buckets.pairs(position):
            first, second, third = points[corners[triangle]].T
            one, other, to_point = second - first, third - first, position[point] - first
            area = (one.conj() * other).imag
            along, across = (to_point.conj() * other).imag / area, (one.conj() * to_point).imag / area
            hit = (np.minimum(along, across) >= -_ON_EDGE) & (along + across <= 1 + _ON_EDGE)
            row, column = np.divmod(corners[triangle[hit]].T, lattice.shape[1])
            first, second, third = (column + 1j * row) / lattice.subdivisions
            place[point[hit]] = first + along[hit] * (second - first) + across[hit] * (third - first)
            region[point[hit]] = self.hoop.cells.ravel()[triangle[hit] // (2 * lattice.subdivisions**2)]
        return Spots(place, region)

    def depth(self, piece: Ints, position: Places, region: Ints) -> Floats:
        """How far inside its piece each position is, up to REACH either way. `region` is what `locate` gives."""
        inside = self.hoop.regions["piece"][region] == piece
        return np.asarray(np.where(inside, 1, -1) * self._near_outlines.distance(piece, position))

    def pillow_at(self, place: Places) -> Floats:
        """The height of a padding of 1, in the piece that the place lies in."""
        return np.asarray(_between(self._pillows, place * _PILLOW_SAMPLES))

    @cached_property
    def _triangles(self) -> tuple[Ints, Buckets]:
        corners = borders.triangles(self.hoop.lattice, np.ones(self.hoop.cells.shape, bool)).reshape(-1, 3)
        return corners, Buckets(*boxes_around(self.points.ravel()[corners]), 0.6 / self.hoop.lattice.subdivisions)

    @cached_property
    def _near_outlines(self) -> "_Outlines":
        return _Outlines(self, self._pieces, REACH)

    @cached_property
    def _pillows(self) -> Floats:
        """Sampled evenly over the places, so that samples lie on the outlines and the pillow ends exactly there."""
        padded = np.where(self.hoop.regions["padding"][self.hoop.cells] > 0, self._pieces, 0)
        piece = np.pad(padded.repeat(_PILLOW_SAMPLES, 0).repeat(_PILLOW_SAMPLES, 1), 1)
        corners = np.stack([piece[1:, 1:], piece[1:, :-1], piece[:-1, 1:], piece[:-1, :-1]])
        inside = (corners == corners[0]).all(axis=0) & (corners[0] > 0)
        row, column = np.nonzero(inside)
        position = self.position_at(np.asarray(column + 1j * row, complex) / _PILLOW_SAMPLES)
        depth = _Outlines(self, padded, _PILLOW_REACH).distance(corners[0][inside], position)
        height = np.zeros(inside.shape)
        height[inside] = _PILLOW_SLOPE * depth * (1 - depth / (2 * _PILLOW_REACH))
        for _ in range(_PILLOW_ROUNDS):
            around = height[:-2, 1:-1] + height[2:, 1:-1] + height[1:-1, :-2] + height[1:-1, 2:]
            height[1:-1, 1:-1] = (height[1:-1, 1:-1] + around) / 5 * inside[1:-1, 1:-1]
        return height


class _Outlines:
    """The primitives' edges around each piece."""

    def __init__(self, ground: Ground, pieces: Ints, reach: float) -> None:
        steps = borders.border_steps(ground.hoop.lattice, pieces)
        owners = pieces.ravel()[borders.cells_beside(ground.hoop.lattice, steps)]
        step, side = np.nonzero(owners)
        self._ends, self._reach = ground.points.ravel()[steps[step]], reach
        self._buckets = Buckets(*boxes_around(self._ends, reach), reach / 2, owners[step, side])

    def distance(self, piece: Ints, position: Places) -> Floats:
        found = np.full(len(position), self._reach)
        for point, edge in self._buckets.pairs(position, piece):
            start, end = self._ends[edge].T
            to_point, run = position[point] - start, end - start
            gap = np.abs(to_point - run * (to_point / run).real.clip(0, 1))
            firsts = np.flatnonzero(np.diff(point, prepend=-1))
            found[point[firsts]] = np.minimum(np.minimum.reduceat(gap, firsts), self._reach)
        return found


def _between(samples: Floats | Places, index: Places) -> Floats | Places:
    """Linear over each square's two triangles, which meet as a primitive's do. The rim's values go on for ever."""
    rows, columns = samples.shape
    x, y = index.real.clip(0, columns - 1), index.imag.clip(0, rows - 1)
    column, row = np.minimum(x.astype(np.intp), columns - 2), np.minimum(y.astype(np.intp), rows - 2)
    x, y = x - column, y - row
    upper = (x + y > 1).astype(np.intp)
    corner = samples[row + upper, column + upper]
    in_x, in_y = samples[row + upper, column + 1 - upper], samples[row + 1 - upper, column + upper]
    return np.asarray(corner + np.abs(x - upper) * (in_x - corner) + np.abs(y - upper) * (in_y - corner))
