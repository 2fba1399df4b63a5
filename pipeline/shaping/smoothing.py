"""Smooth Outlines: turning what is left of staircases into curves."""

import numpy as np

from ..arrays import Floats, Ints, Mask, Places
from ..artwork import BARE
from ..grid.lattice import QUANTUM, Lattice
from ..masks import grown
from ..regions.loops import Loops, find_loops
from .curves import smooth_places
from .fields import broad_bend, low_pass, sampled
from .opening import opened, secured
from .outlines import at_points, outline_steps
from .plane import dot, places_of, rest_places
from .relaxing import untangle
from .settling import rim_freedom, settle

_BEND_WIDTH = 1.5  # cells: what is broader than this is the artist's, and carries the curves with it
_KINK = np.radians(28)  # how much more than its curve an outline must turn at a cell's corner to be rough there
_SHARP = np.radians(45)  # and how much in all
_KINKS_APART = 2  # cells: a kink with no opposite one this near is a corner that the artist made
_STAIRCASE = 4  # cells from a zigzag within which any kink belongs to it
_UNTOUCHED = 0.25  # a point that has gone less than this share of its way has never been smoothed
_SLIGHT = 0.05  # cells: a shorter way is not worth going
_FADE = 2.0  # cells along an outline over which a smoothed part joins one that stays
_RELAXED = 3  # cells around a smoothed outline
_HEIGHTS_ONLY = np.array([0.0, 0.0, 1.0])[:, None, None]


def smooth_outlines(
    lattice: Lattice, offsets: Floats, cells: Ints, *, strength: float = 1.0, within: Mask | None = None
) -> Floats:
    """With staircases made curves, and the inside relaxed around them. Outlines that are smooth already stay."""
    start = untangle(lattice, offsets, within=within)
    if strength <= 0:
        return start
    places, everywhere = places_of(lattice, start), np.ones(lattice.shape, bool)
    loops = find_loops(cells)
    curves = smooth_places(lattice, loops)
    smoothed = settle(lattice, start * _HEIGHTS_ONLY, cells, curves, rest_places(lattice), everywhere)
    movable = everywhere if within is None else within
    if start[:2].any() or not movable.all():
        targets, bend, rough = _as_shaped(lattice, loops, places, curves, places_of(lattice, smoothed))
        movable = movable & grown(rough, _RELAXED * lattice.subdivisions)
        smoothed = settle(lattice, start, cells, targets, bend, movable) if movable.any() else start
    if strength >= 1:
        return smoothed
    partly = places + strength * (places_of(lattice, smoothed) - places)
    return secured(lattice, start, opened(lattice, partly, rim_freedom(places, movable), cells != BARE), cells != BARE)


def near_new_outlines(lattice: Lattice, cells: Ints, before: Ints) -> Mask:
    """The points around the outlines that have come or gone since the cells were `before`."""
    changed = (
        now != then for now, then in zip(outline_steps(lattice, cells), outline_steps(lattice, before), strict=True)
    )
    return grown(at_points(*changed), _RELAXED * lattice.subdivisions)


def _as_shaped(
    lattice: Lattice, loops: Loops, places: Places, curves: Places, plain: Places
) -> tuple[Places, Places, Mask]:
    """The targets and the bend of a grid that has been shaped before, and the points that are still rough.

    `plain` is what smoothing makes of the regular grid.
    """
    rest, steps = rest_places(lattice), loops.divided(lattice.subdivisions)
    done = _share_done(lattice, places - rest, plain - rest)
    bend = broad_bend(lattice, places - rest - done * (plain - rest), _BEND_WIDTH)  # else its broad part counts twice

    def bent(flat: Places) -> Places:
        return np.asarray(flat + sampled(bend, flat * lattice.subdivisions))

    way, gone = (np.abs(moves).ravel()[steps.points(lattice)] for moves in (plain - rest, places - rest - bend))
    untouched = (done.ravel()[steps.points(lattice)] < _UNTOUCHED) & (way > _SLIGHT) & (gone < _UNTOUCHED * way)
    for aside in (-lattice.subdivisions, lattice.subdivisions):  # one corner may lie in its place by chance
        untouched &= gone[steps.ahead(steps.links, aside)] < np.maximum(_UNTOUCHED * way, _SLIGHT)
    kinked = _kinks(lattice, steps, places, bent(plain), untouched)
    share = _roughness(lattice, steps, kinked)
    return places + share * (bent(curves) - places), rest + bend, share > 0


def _share_done(lattice: Lattice, moves: Places, smoothing: Places) -> Floats:
    """How much of the smoothing the moves hold around each point, by regression on the fine detail of both."""
    detail, pattern = (each - broad_bend(lattice, each, _BEND_WIDTH) for each in (moves, smoothing))
    both = low_pass(dot(detail, pattern) + 1j * dot(pattern, pattern), _BEND_WIDTH * lattice.subdivisions)
    return np.asarray(np.clip(both.real / np.maximum(both.imag, QUANTUM**2), 0, 1))


def _kinks(lattice: Lattice, steps: Loops, places: Places, smooth: Places, untouched: Mask) -> Mask:
    """The links that start at what is left of a staircase, whether of these cells or of some that were painted over.

    The outline itself must zigzag there. One that merely differs from these cells' curve, as a traced one does, is
    the artist's.
    """
    points, links, side = steps.points(lattice), steps.links, lattice.subdivisions
    last, following = steps.ahead(links, -1), steps.ahead(links, 1)

    def turning(of: Places) -> Floats:
        ways = of.ravel()[points[following]] - of.ravel()[points]
        return np.asarray(np.angle(ways * ways[last].conj()))

    turns, own = steps.turns(), turning(places)
    excess = own - turning(smooth)
    sharp = (np.where(turns == 0, np.abs(own), turns * own) > _SHARP) & (links % side == 0)
    sharp &= ~steps.on_rim & ~steps.on_rim[last]
    kinked = sharp & (np.where(turns == 0, np.abs(excess), turns * excess) > _KINK)

    def is_near(others: Mask, cells: int) -> Mask:
        behind, before = steps.room(others)
        loops_with_any = np.bincount(steps.first, others, len(links))[steps.first] > 0
        return np.asarray((np.minimum(behind[last] + 1, before) <= cells * side) & loops_with_any)

    left, right = kinked & (own > 0), kinked & (own < 0)
    zigzag = left & is_near(right, _KINKS_APART) | right & is_near(left, _KINKS_APART)
    zigzag &= np.bincount(points, minlength=places.size)[points] == 2  # at a junction, some outline has to turn
    return np.asarray(zigzag | kinked & is_near(zigzag, _STAIRCASE) | sharp & (turns != 0) & untouched)


def _roughness(lattice: Lattice, steps: Loops, kinked: Mask) -> Floats:
    """For each point: 1 on the straight runs of cells that have a kink, fading to 0 along the outlines."""
    points, links, side = steps.points(lattice), steps.links, lattice.subdivisions
    following = steps.ahead(links, 1)
    run = steps.ahead(links, -steps.room(steps.turns() != 0)[0])
    rough = (np.bincount(run, kinked | kinked[following], len(links))[run] > 0) & ~steps.on_rim
    share = np.zeros(lattice.shape).ravel()
    share[points[rough]] = share[points[following[rough]]] = 1
    one, other = points[~steps.on_rim], points[following[~steps.on_rim]]
    for _ in range(round(_FADE * side)):
        np.maximum.at(share, one, share[other] - 1 / (_FADE * side))
    return (share**2 * (3 - 2 * share)).reshape(lattice.shape)
