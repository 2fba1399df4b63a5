"""Stitching a level: each tile is laid by its flow, cut at the outlines, lifted by the padding and dyed."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..artwork import FLOWS
from . import lines, noise
from .buckets import Places
from .dyeing import Dyes, blend_measure, of_fibres
from .flows import FanFlow, Flow, GridFlow, LoopedFanFlow
from .ground import Ground
from .rows import OutlineFlow
from .skeins import Axes, Skein, spacing_of, wound
from .tiles import Tile, repeated

_OVERHANG = 0.05  # cells by which a thread's axis passes the outline
_END_JITTER = 0.045  # cells by which one thread's end differs from the next
_UNDERLAY_INSET = 1.1  # of its radius: how far inside the outline it ends
_LENIENCE = 0.12  # cells outside the outline at which a link of an open row, or a stitch under a pile, is still kept
_ROLL = 0.22  # cells over which a thread rolls down into the cloth
_FABRIC_ROLL = 0.36  # and the edge of a fabric rolls under
_EDGE_HEIGHT = 0.6  # the share of its height that yarn keeps on the outline
_PINCH = 0.7  # the share of its radius that thread is squeezed to in a needle hole
_SHORTEST = 4  # points: less would be a crumb
_SHORTEST_ON_RIM = 9  # and less would be a stub, if it never leaves the outline
_STRETCH = (0.6, 1.6)  # the factors on its radius between which thread spreads with its flow
_STEP = 0.02  # cells over which that stretch is measured
_PILE_HEIGHT = 0.16  # cells by which whole stitches are raised by a layer underneath
_UNDER_TURN = 126.87  # degrees by which that layer is turned
_UNDER_HEIGHT = 0.5  # the share of its height that it is pressed to
_AT_A_TIME = 4096  # boxes


class _Points(NamedTuple):
    """Copies of a tile's points on the ground."""

    line: Ints
    point: Ints  # of the tile
    piece: Ints
    position: Places
    swell: Floats
    anchor: Places  # the position of its stitch's anchor, or its own
    chance: Floats  # from 0 to 1, for its stitch

    def take(self, kept: Mask) -> Self:
        """A line that loses points in its middle becomes two."""
        begins = lines.firsts(self.line) | ~np.roll(kept, 1)
        return type(self)(lines.numbered(begins[kept]), *(values[kept] for values in self[1:]))  # type: ignore[arg-type]


def stitched(ground: Ground, dyes: Dyes, stitch: int, tile: Tile) -> Iterator[Skein]:
    """All the yarn of the regions that have that stitch."""
    regions, kind = ground.hoop.regions, ground.hoop.stitches[stitch].kind
    own = np.flatnonzero((regions["stitch"] == stitch) & (regions["piece"] == np.arange(len(regions))))
    own = own[own > 0]
    for number, name in enumerate(FLOWS):
        chosen = own[regions["flow"][own] == number]
        if not len(chosen):
            continue
        flow = _flow_for(name, kind)
        # Whole stitches cannot be stuffed, so their padding is a second layer of them underneath.
        piled = (regions["padding"] > 0) & (kind == "whole") & (name != "grid")
        yield from _Layer(ground, dyes, tile, kind, piled * 1).skeins(flow(ground, regions, chosen))
        if piled[chosen].any():
            turned = regions.copy()
            turned["angle"] += _UNDER_TURN
            yield from _Layer(ground, dyes, tile, kind, piled * -1).skeins(flow(ground, turned, chosen[piled[chosen]]))


def _flow_for(name: str, kind: str) -> type[Flow]:
    """Whole stitches would be torn by seams, so in a fan or along an outline they lie straight."""
    if name == "grid":
        return GridFlow
    if name == "straight" or kind == "whole":
        return Flow
    if name == "outline":
        return OutlineFlow
    return FanFlow if kind in {"cut", "endless"} else LoopedFanFlow


class _Layer:
    def __init__(self, ground: Ground, dyes: Dyes, tile: Tile, kind: str, level: Ints) -> None:
        """For each region, `level` is 1 for the top of a pile, -1 for the layer underneath, and 0 for all else."""
        self._ground, self._dyes, self._tile, self._kind, self._level = ground, dyes, tile, kind, level
        self._regions = ground.hoop.regions
        self._is_open = not tile.is_underlay.any()
        # The points that stay or go with their stitch: those of whole stitches, and of the links of open rows.
        self._is_whole = ~np.isnan(tile.anchor) & (kind == "whole" or (kind == "looped" and self._is_open))
        self._radius, self._flatness, self._spacing = np.array(
            [(yarn.radius, yarn.flatness, spacing_of(yarn)) for yarn in tile.yarns]
        )[tile.yarn].T

    def skeins(self, flow: Flow) -> Iterator[Skein]:
        """Some charts at a time, so that the points which are then cut away never fill the memory."""
        chart, low, high = flow.boxes
        order = np.argsort(chart, kind="stable")
        batch = np.searchsorted(chart[order], chart[order]) // _AT_A_TIME
        for boxes in np.split(order, np.flatnonzero(np.diff(batch)) + 1):
            points = self._laid(flow, chart[boxes], low[boxes], high[boxes])
            if len(points.line):
                yield from self._finished(points)

    def _laid(self, flow: Flow, chart: Ints, low: Places, high: Places) -> _Points:
        """The points that belong to their chart and their piece."""
        tile, ground = self._tile, self._ground
        line, chart, point, shift = repeated(tile, chart, low, high, whole=bool(self._is_whole.any()))
        piece, uv, is_whole = flow.region[chart], tile.uv[point] + shift, self._is_whole[point]
        scale, is_single = self._regions["scale"][piece], ~np.isnan(tile.anchor[point])
        anchor_uv = np.where(is_single, tile.anchor[point] + shift, uv)
        position, anchor = flow.position(chart, uv), flow.position(chart, anchor_uv)
        stretch = np.abs(flow.position(chart, uv + _STEP * tile.left[point]) - position) / (_STEP * scale)
        name = np.rint((anchor_uv.real * 4099 + anchor_uv.imag) * 64).astype(np.int64)
        chance = noise.chance(np.where(is_single, name, line), chart)

        judged = np.where(is_whole, anchor, position)
        is_lenient = (self._kind != "whole") | (self._level[piece] < 0)
        inset = np.where(is_whole, -_LENIENCE * is_lenient, _END_JITTER * (2 * chance - 1) - _OVERHANG)
        inset = np.where(tile.is_underlay[point], _UNDERLAY_INSET * self._radius[point] * scale, inset)
        depth = ground.depth(piece, judged, ground.locate(judged).region)
        kept = depth > inset
        kept[kept] = flow.room(chart[kept], np.where(is_whole, anchor_uv, uv)[kept]) > 0
        swell = tile.swell[point] * scale * stretch.clip(*_STRETCH)
        points = _Points(line, point, piece, position, swell, anchor, chance).take(kept)
        size, inside = (np.bincount(points.line, each)[points.line] for each in (None, depth[kept] > _OVERHANG))
        on_rim = np.inf if self._kind == "knitted" else _SHORTEST_ON_RIM  # a fabric has no threads that lie along it
        return points.take(size >= np.where(inside > 0, _SHORTEST, on_rim))

    def _finished(self, points: _Points) -> list[Skein]:
        tile, scale = self._tile, self._regions["scale"][points.piece]
        place, region = self._ground.locate(points.position)
        height, pinch = self._dived(points, self._ground.depth(points.piece, points.position, region))
        height += self._lift(points, place, region) + self._ground.height_at(place)
        centre = np.column_stack([points.position.real, points.position.imag, height])
        color, finish = self._dyed(points, region)

        line = lines.numbered(lines.firsts(points.line) | lines.firsts(finish))
        along = lines.distance_along(line, centre) / scale
        kept = lines.thinned(line, centre, self._spacing[points.point] * scale) & ~(
            lines.firsts(line) & lines.lasts(line)
        )
        axes = Axes(
            line, centre, points.swell * pinch, along, of_fibres(color, self._kind) * tile.tint[points.point]
        ).take(kept)
        return wound(axes, tile.yarn[points.point[kept]], tile.yarns, finish[kept], self._dyes.finishes)

    def _dived(self, points: _Points, depth: Floats) -> tuple[Floats, Floats]:
        """Heights, and factors on the radius. Yarn is lower near an outline, and goes down where it has been cut."""
        point, scale = points.point, self._regions["scale"][points.piece]
        first, last = lines.ends_of(points.line)
        along = lines.distance_along(points.line, np.column_stack([points.position.real, points.position.imag]))
        is_cut = ~self._tile.is_end()[point]
        to_cut = np.minimum(np.where(is_cut[first], along, np.inf), np.where(is_cut[last], along[last] - along, np.inf))
        risen = _quarter_circle(to_cut / (_ROLL * scale))

        roll = _ROLL if self._kind in {"cut", "endless"} else _FABRIC_ROLL
        rolled = np.where(
            self._is_whole[point], 1, np.maximum(_quarter_circle((depth + _OVERHANG) / roll), _EDGE_HEIGHT)
        )
        height = self._tile.height[point] * scale * rolled * np.where(self._level[points.piece] < 0, _UNDER_HEIGHT, 1)
        sunk = np.minimum(-_PINCH * self._radius[point] * self._flatness[point] * points.swell, height)
        return sunk + (height - sunk) * risen, _PINCH + (1 - _PINCH) * risen

    def _lift(self, points: _Points, place: Places, region: Ints) -> Floats:
        """By the padding. With no underlay to end in, a stitch still reaches down to the cloth."""
        pillow = self._ground.pillow_at(place) * (self._regions["piece"][region] == points.piece)
        lift = pillow * self._regions["padding"][points.piece] + _PILE_HEIGHT * (self._level[points.piece] > 0)
        return np.asarray(lift * ~(self._is_open & self._tile.is_end()[points.point]))

    def _dyed(self, points: _Points, under: Ints) -> tuple[Floats, Ints]:
        """In a fabric of several regions, each loop takes the thread of the cell that its anchor lies in."""
        hoop = self._ground.hoop
        place, anchored = self._ground.locate(points.anchor)
        in_piece = [self._regions["piece"][each] == points.piece for each in (anchored, under)]
        known = lines.nearest_marked(points.line, in_piece[0] | in_piece[1])  # for what hangs over the fabric's edge
        region = np.select(in_piece, [anchored, under], points.piece)[known]
        measure = blend_measure(hoop, region, points.anchor, place, self._kind)
        is_endless = np.isnan(self._tile.anchor[points.point]) & ~self._tile.is_underlay[points.point]
        if self._kind == "endless":
            mean = np.bincount(points.line, measure) / np.bincount(points.line)
            measure = np.where(is_endless, mean[points.line], measure)
        return self._dyes.dye(region, measure, points.chance)


def _quarter_circle(x: Floats) -> Floats:
    """From 0 at x = 0, level at 1 from x = 1."""
    return np.asarray(np.sqrt(1 - (1 - x.clip(0, 1)) ** 2))
