"""A picture's true colours, and which of them each pixel has."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .. import color
from ..arrays import Floats, Ints, Mask
from ..shaping.plane import grown
from .clusters import cluster
from .evidence import Evidence
from .raster import OPAQUE, Raster, blurred, distances, near_edges, squared

CLEAR = 0  # the index of the colour that stands for transparency

_MOST = 24  # colours that are found unasked in a drawing
_MOST_IN_POSTER = 10
_BAND = 13.0  # CIE76: the least step between the colours of a gradient
_POSTER_BAND = 10.0
_POSTER_WEIGHTS = np.array([1, 1.5, 1.5, 1])[:, None]  # hue tells more than light about what a photograph shows
_SAMPLES = 60_000  # pixels from which colours are found, at 32 x 32 cells or fewer
_FAINTEST_LINE = 0.25  # the least share of a thin line's colour in the pixels along its crest
_EXPLAINED = 14.0  # CIE76 between a crest and the nearest blend of a known colour with what is beside it
_FAINT = 6.0  # CIE76 added for a colour that would make up none of a crest, so that the nearer of two wins
_SHORTEST_LINE = 2.0  # cells of crest that are worth a colour of their own
_LINE_COLOURS = 4
_STRONG = 0.85  # the quantile of a line's contrast at which its colour is read
_NOISE = 12.0  # CIE76 between a noisy pixel and its colour
_EDGE_REACH = 4  # grains from a blend to sure pixels of both its colours
_FRINGE = (0.3, 0.6)  # cells: the mean width of a colour's shapes under which it may be a fringe, at least and at most
_FRINGE_GRAINS = 4  # the same in between
_FRINGE_COLOUR = 28.0  # CIE76 between a fringe and the colour that it is a spoilt form of
_FAR = 1e6  # squared CIE76 added for a colour that is nowhere near a pixel
_POSTER_ROUNDING = 0.25  # cells: the Gaussian over which a photograph's pixels vote
_POSTER_EDGE = 30.0  # CIE76: a colour further than this from a pixel is no worse for it


class Colours(NamedTuple):
    codes: Ints  # 0xRRGGBB; the first is CLEAR's, and means nothing

    @property
    def shades(self) -> Floats:
        """(colours, 4) as in Raster."""
        shades = np.column_stack([color.to_lab(color.unpack(self.codes) / 255), np.full(len(self.codes), OPAQUE)])
        shades[CLEAR] = 0
        return shades


def colour_pixels(raster: Raster, evidence: Evidence, count: int | None) -> tuple[Colours, Ints]:
    """The colours, and each pixel's index among them. With a `count`, gradients are cut finely enough for that many."""
    colours = _find_colours(raster, evidence, count)
    labels = _label_pixels(raster, evidence, colours)
    if evidence.is_photograph or not (fringes := _fringes(raster, colours, labels)).any():
        return colours, labels
    colours = Colours(colours.codes[~fringes])
    return colours, _label_pixels(raster, evidence, colours)


def _fringes(raster: Raster, colours: Colours, labels: Ints) -> Mask:
    """The colours that only occur thinly and are like a commoner one, as JPEG and sharpening leave along edges."""
    area, rim = (
        np.bincount(each, minlength=len(colours.codes)) for each in (labels.ravel(), labels[near_edges(labels)])
    )
    thin = 2 * area <= rim * np.clip(_FRINGE_GRAINS * raster.grain, *np.multiply(_FRINGE, raster.density))
    alike = distances(colours.shades.T, colours.shades) < _FRINGE_COLOUR**2
    return np.asarray(thin & (alike & (area[:, None] < area)).any(axis=1))


def _find_colours(raster: Raster, evidence: Evidence, count: int | None) -> Colours:
    """Those of flat pixels and of thin lines."""
    stride = max(min(evidence.flat.size // _SAMPLES, raster.density // 4), 1)
    opaque = (evidence.shades[3] > OPAQUE / 2)[::stride]
    sampled = opaque & evidence.flat[::stride] if (opaque & evidence.flat[::stride]).any() else opaque
    codes = [0]
    if sampled.any():
        shades, srgb = (values[:, ::stride][:, sampled] for values in (evidence.shades, evidence.srgb))
        if evidence.is_photograph:
            shades, most, band = shades * _POSTER_WEIGHTS, count or _MOST_IN_POSTER, _POSTER_BAND
        else:
            most, band = max(count or 0, _MOST), _BAND
        member = cluster(shades, stride / raster.density**2, count or 0, most, band)
        codes += [_code(srgb[:, member == index]) for index in range(member.max() + 1)]
    return _with_lines(Colours(np.array(codes)), raster, evidence)


def _code(srgb: Floats) -> int:
    """The median, which is the very colour of a flat area."""
    return int(color.pack(np.rint(np.median(srgb, axis=1) * 255).astype(int)))


def _with_lines(colours: Colours, raster: Raster, evidence: Evidence) -> Colours:
    """A thin line is mixed with its sides. Its colour is read where it is strongest."""
    crests, srgb = (values.reshape(len(values), -1)[:, evidence.crests] for values in (raster.shades, raster.srgb))
    for _ in range(_LINE_COLOURS):
        strange = np.flatnonzero(_line_costs(crests, evidence.beside, colours.shades).min(axis=0) > _EXPLAINED)
        if len(strange) < _SHORTEST_LINE * raster.density:
            break
        contrast = squared(crests - evidence.beside)[strange]
        strongest = strange[contrast.argsort(kind="stable")[int(_STRONG * len(strange))]]
        alike = strange[squared(crests[:, strange] - crests[:, [strongest]]) < _EXPLAINED**2]
        colours = Colours(np.append(colours.codes, _code(srgb[:, alike])))
    return colours


def _line_costs(crests: Floats, beside: Floats, centres: Floats) -> Floats:
    """(colours, crests): how far each crest is from being a blend of a colour with what is beside it."""
    ways, rise = centres.T[:, :, None] - beside[:, None], (crests - beside)[:, None]
    share = np.clip((ways * rise).sum(axis=0) / np.maximum(squared(ways), 1), _FAINTEST_LINE, 1)
    return np.asarray(np.sqrt(squared(rise - share * ways)) + _FAINT * (1 - share))


def _label_pixels(raster: Raster, evidence: Evidence, colours: Colours) -> Ints:
    """Each pixel's colour. A blend takes one of those that are sure nearby, never a third that lies between them."""
    centres = colours.shades
    if len(centres) == 1:
        return np.full(evidence.flat.shape, CLEAR)
    if evidence.is_photograph:
        votes = (np.minimum(np.sqrt(distances(evidence.shades, centre[None])[0]), _POSTER_EDGE) for centre in centres)
        return _cheapest(blurred(vote, _POSTER_ROUNDING * raster.density) for vote in votes)
    labels = _cheapest(distances(evidence.shades, centre[None])[0] for centre in centres)
    crests = raster.shades.reshape(4, -1)[:, evidence.crests]
    labels.ravel()[evidence.crests] = _line_costs(crests, evidence.beside, centres).argmin(axis=0)
    typical = squared(evidence.shades - centres.T.astype(np.float32)[:, labels]) < _NOISE**2
    sure = evidence.flat | (evidence.gentle & typical) | (evidence.shades[3] == 0)
    sure.ravel()[evidence.crests] = True
    blends = evidence.shades[:, ~sure]
    labels[~sure] = 1 + _cheapest(
        distances(blends, centre[None])[0]
        + _FAR * ~grown(sure & (labels == index), round(_EDGE_REACH * raster.grain))[~sure]
        for index, centre in enumerate(centres[1:], start=1)
    )
    return labels


def _cheapest(costs: Iterator[Floats]) -> Ints:
    """The index of the least at each place, with only two of the arrays in memory at a time."""
    least = next(costs)
    chosen = np.zeros(least.shape, np.int32)
    for index, cost in enumerate(costs, start=1):
        chosen[cost < least] = index
        least = np.minimum(least, cost)
    return chosen
