"""A whole level as yarn. It is measured first, so that one past the limit is refused before any is laid."""

from collections.abc import Iterator

import numpy as np

from .. import limits
from ..hoop import Hoop
from ..problems import Problem, TambourError
from ..stitches.maps import TILE_CELLS
from ..stitches.yarn import Yarn
from . import cloth, lines, patterns, stitching, tubes, wood
from .dyeing import Dyes
from .ground import Ground
from .patterns import LayerSource
from .refining import Sight
from .skeins import Finish, Skein, spacing_of
from .solids import Solid
from .spinning import Curves, curves_of, strands_in, with_fibres
from .tiles import Tile

USUAL_FIBRES = 0.45  # the share of a yarn's fibres that become curves
_SHARES = (USUAL_FIBRES, 0.3, 0.2, 0.0)  # to choose from, for a level that must fit the limit
_RIM = 0.25  # cells by which a region counts as wider, for the points that threads need to dive


class Needlework:
    def __init__(self, hoop: Hoop, layer_of: LayerSource) -> None:
        """`layer_of` is asked only for stitches that have no yarn paths, and for dyed drafts."""
        self._ground, self._dyes = Ground(hoop), Dyes.of(hoop)
        self._cloth = patterns.cloth_tile(hoop.stitches[0], hoop.setting, layer_of)
        used = np.unique(hoop.regions["stitch"][1:]).tolist()
        self._tiles = {stitch: patterns.stitch_tile(hoop.stitches[stitch], layer_of) for stitch in used}
        self._axis_points = self._measure()
        self.warnings = tuple(
            Problem(
                f'"{stitch.name}" has no yarn paths here, so plain threads follow its maps',
                "For real ones, model it with curves alone and build from the .blend file",
            )
            for stitch in hoop.stitches
            if not patterns.has_paths(stitch)
        )

    def points(self, fibres: float) -> float:
        """About how many its curves have."""
        return sum(count * strands_in(with_fibres(yarn, fibres)) for yarn, count in self._axis_points)

    def most_fibres(self) -> float:
        """The usual share, or a smaller one that keeps the curves within the limit."""
        return next((share for share in _SHARES if self.points(share) <= limits.CURVE_POINTS), 0.0)

    def as_curves(self, fibres: float = USUAL_FIBRES) -> list[Curves | Solid]:
        if (points := self.points(fibres)) > limits.CURVE_POINTS:
            fewer = (
                "Use fewer fibres"
                if self.points(0) <= limits.CURVE_POINTS
                else "Use a smaller artwork or larger stitches"
            )
            raise TambourError(
                f"The threads would have about {points:,.0f} points, past the limit of {limits.CURVE_POINTS:,}", fewer
            )
        return [*(curves_of(skeins, fibres) for skeins in self._skeins_by_finish()), *self._solids()]

    def as_mesh(self, sight: Sight) -> list[Curves | Solid]:
        tubes.check_triangles(sum(count * tubes.triangles_a_ring(yarn) for yarn, count in self._axis_points))
        return [*tubes.meshes_of(self._skeins_by_finish(), sight), *self._solids()]

    def skeins(self) -> Iterator[Skein]:
        """The stitches first, then the cloth."""
        for stitch, tile in self._tiles.items():
            yield from stitching.stitched(self._ground, self._dyes, stitch, tile)
        yield from cloth.woven(self._ground, self._cloth, self._dyes.colors[0, 0])

    def _skeins_by_finish(self) -> list[list[Skein]]:
        groups: dict[Finish, list[Skein]] = {}
        for skein in self.skeins():
            groups.setdefault(skein.finish, []).append(skein)
        return list(groups.values())

    def _solids(self) -> list[Solid]:
        return [cloth.sheet(self._ground, self._cloth, self._dyes.colors[0, 0]), *wood.wooden_parts(self._ground)]

    def _measure(self) -> list[tuple[Yarn, float]]:
        """About how many points the axes of each yarn will have."""
        hoop, regions = self._ground.hoop, self._ground.hoop.regions
        found = _points_of(self._cloth, cloth.cloth_area(hoop) / np.prod(hoop.setting.cloth_tile), thinned=False)
        piece = np.pad(regions["piece"][hoop.cells], 1)
        beside = piece[:-2, 1:-1], piece[2:, 1:-1], piece[1:-1, :-2], piece[1:-1, 2:]
        rims = np.bincount(
            hoop.cells.ravel(), (np.stack(beside) != piece[1:-1, 1:-1]).sum(axis=0).ravel(), len(regions)
        )
        scale = regions["scale"].clip(1e-3)
        tiles = (self._ground.areas() + _RIM * scale * rims) / (TILE_CELLS * scale) ** 2
        for stitch, tile in self._tiles.items():
            piled = (regions["padding"] > 0) & (hoop.stitches[stitch].kind == "whole")
            found += _points_of(tile, (tiles * (1 + piled))[1:][regions["stitch"][1:] == stitch].sum(), thinned=True)
        return found


def _points_of(tile: Tile, copies: float, *, thinned: bool) -> list[tuple[Yarn, float]]:
    yarn = tile.yarn
    if thinned:
        spacing = np.array([spacing_of(each) for each in tile.yarns])[yarn]
        yarn = yarn[lines.thinned(tile.path, np.column_stack([tile.uv.real, tile.uv.imag, tile.height]), spacing)]
    return list(zip(tile.yarns, (np.bincount(yarn, minlength=len(tile.yarns)) * copies).tolist(), strict=True))
