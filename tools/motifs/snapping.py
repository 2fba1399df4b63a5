"""Each cell takes the shape that covers most of it, and points go to the outlines. Counted cells stay square."""

import numpy as np

from tambour.pipeline.arrays import Floats, Ints, Mask, Places
from tambour.pipeline.artwork import NONE
from tambour.pipeline.grid.folds import unfold
from tambour.pipeline.grid.lattice import Lattice, quantise
from tambour.pipeline.regions.labelling import label_regions

from .drawing import Drawing

_PROBES = 6  # along each side of a cell
_CLOTH_VOTE = 0.8  # under 1, so that thin shapes keep their cells
_SPACING = 0.02  # cells between the places kept of an outline
_SLIDES = 30  # rounds in which points even out along their outline
_RELAXATIONS = 600
_JUNCTION_REACH = 2.4  # cells

_Borders = dict[frozenset[int], Places]


def snap(drawing: Drawing, lattice: Lattice) -> tuple[Ints, Floats]:
    """Each cell's shape, and offsets as in a Hoop."""
    shapes = _cell_shapes(drawing)
    return shapes, _offsets(drawing, lattice, shapes)


def _cell_shapes(drawing: Drawing) -> Ints:
    found = drawing.raster(_PROBES).reshape(drawing.rows, _PROBES, drawing.columns, _PROBES)
    votes = np.stack([(found == index).sum(axis=(1, 3)) for index in range(NONE, len(drawing.shapes))]).astype(float)
    votes[0] *= _CLOTH_VOTE
    shapes = votes.argmax(axis=0) + NONE
    regions, _ = label_regions(shapes)
    counted = np.array([*(shape.counted for shape in drawing.shapes), True])[shapes]
    alone = np.bincount(regions.ravel())[regions] < np.bincount(shapes.ravel() + 1)[shapes + 1] / 4
    stray = alone & ~counted  # the tip of a shape, joined to it by a corner only
    return np.where(stray, NONE, shapes)


def _offsets(drawing: Drawing, lattice: Lattice, shapes: Ints) -> Floats:
    x, y, _ = lattice.places()
    rest = x + 1j * y
    primitives = np.pad(np.kron(shapes, np.ones((lattice.subdivisions,) * 2, int)), 1, mode="edge")
    around = np.stack([primitives[:-1, :-1], primitives[:-1, 1:], primitives[1:, 1:], primitives[1:, :-1]], axis=-1)
    pinned = np.array([*(shape.counted for shape in drawing.shapes), False])[around].any(axis=-1)
    pinned[[0, -1]] = pinned[:, [0, -1]] = True
    on_outline = (np.ptp(around, axis=-1) > 0) & ~pinned

    moved = _onto_outlines(rest, around, on_outline, _borders(drawing)) - rest
    for _ in range(_RELAXATIONS):
        mean = sum(np.roll(moved, step, axis) for step in (1, -1) for axis in (0, 1)) / 4
        moved = np.where(pinned | on_outline, moved, mean)
    return unfold(quantise(np.stack([moved.real, moved.imag, np.zeros(moved.shape)])), lattice)


def _borders(drawing: Drawing) -> _Borders:
    """For each pair of shapes, the places where they meet."""
    found: dict[frozenset[int], list[complex]] = {}
    for shape in drawing.shapes:
        closed = np.append(shape.outline, shape.outline[0])
        lengths = np.append(0, np.cumsum(np.abs(np.diff(closed))))
        places = np.interp(np.arange(0, lengths[-1], _SPACING), lengths, closed)
        aside = 1j * np.gradient(places) / 2
        for place, *pair in zip(
            places, drawing.shape_at(places + aside), drawing.shape_at(places - aside), strict=True
        ):
            found.setdefault(frozenset(pair), []).append(place)
    return {pair: np.array(places) for pair, places in found.items() if len(pair) == 2}


def _onto_outlines(rest: Places, around: Ints, on_outline: Mask, borders: _Borders) -> Places:
    def outline_of(index: int) -> Places:
        return np.concatenate([places for pair, places in borders.items() if index in pair])

    points, sliding = rest.copy(), []
    for row, column in np.argwhere(on_outline):
        meeting = around[row, column]
        pair = frozenset(meeting)
        near = borders[pair] if pair in borders else outline_of(max(pair))
        near = near[
            np.abs(near - rest[row, column]) < max(_JUNCTION_REACH, np.abs(near - rest[row, column]).min() + 0.1)
        ]
        cost = np.abs(near - rest[row, column])
        ways = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])[meeting != np.roll(meeting, -1)]
        if len(ways) == 2:
            sliding.append(((row, column), tuple((ways + np.array([row, column])).T), near))
        else:  # a junction goes to where its outlines meet
            cost = 0.1 * cost + sum(np.abs(near[:, None] - outline_of(index)).min(axis=1) for index in pair)
        points[row, column] = near[cost.argmin()]
    for _ in range(_SLIDES):
        for point, neighbours, near in sliding:
            points[point] = near[np.abs(near - points[neighbours].mean()).argmin()]
    return points
