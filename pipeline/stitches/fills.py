"""Fills of straight threads that hide the cloth: satin, long-and-short, tatami and basket weave."""

from dataclasses import dataclass

import numpy as np

from .maps import TILE_CELLS
from .sewing import THREAD_POINTS, straight_stitch, underlay, wobble
from .yarn import Layout, Path, Yarn


@dataclass(frozen=True)
class Satin:
    """Endless threads side by side along y. Outlines cut them to length."""

    yarn: Yarn = Yarn(radius=0.088, flatness=0.8, ply_radius=0.8, ply_twist=0.9, fibres=17, fibre_twist=0.5)
    threads_per_cell: int = 7
    height: float = 0.13  # cells, of the axes
    sway: float = 0.007  # cells by which a thread strays sideways
    ripple: float = 0.009  # cells by which it rises and falls

    def lay(self, rng: np.random.Generator) -> Layout:
        along = np.linspace(0, 1, THREAD_POINTS)
        paths = []
        for lane in range(self.threads_per_cell * TILE_CELLS):
            x = (lane + 0.5) / self.threads_per_cell + self.sway * wobble(rng, along, 2)
            z = self.height + self.ripple * wobble(rng, along, 2)
            paths.append(Path(self.yarn, np.column_stack([x, along * TILE_CELLS, z]), endless=True))
        return Layout(tuple(paths), underlay(self.height - 0.02))


@dataclass(frozen=True)
class LongAndShort:
    """Stitches of uneven length along y, each coming up through the end of the one before."""

    yarn: Yarn = Yarn(radius=0.084, flatness=0.8, ply_radius=0.76, ply_twist=0.95, fibres=16, fibre_twist=0.55)
    threads_per_cell: int = 7
    stitches_per_tile: int = 3  # end to end
    unevenness: float = 0.16  # cells by which an end may come early or late
    overlap: float = 0.13  # cells by which each end reaches into the next stitch
    stray: float = 0.028  # cells by which a needle hole misses its lane
    height: float = 0.14  # cells, of the axes

    def lay(self, rng: np.random.Generator) -> Layout:
        length = TILE_CELLS / self.stitches_per_tile
        paths = []
        phase = 0.0
        for lane in range(self.threads_per_cell * TILE_CELLS):
            # A random step keeps the ends apart from the last lane's, without lining them up in rows or diagonals.
            phase += rng.uniform(0.25, 0.75) + rng.integers(self.stitches_per_tile)
            joins = (phase % 1 + np.arange(self.stitches_per_tile)) * length
            joins += rng.uniform(-self.unevenness, self.unevenness, len(joins))
            for low, high in zip(joins, [*joins[1:], joins[0] + TILE_CELLS], strict=True):
                x = (lane + 0.5) / self.threads_per_cell + rng.normal(0, self.stray, 2)
                start, end = np.column_stack([x, [low - self.overlap, high + self.overlap]])
                height = self.height + rng.normal(0, 0.012)
                paths.append(straight_stitch(self.yarn, start, end, height=height, dive=0.5, bow=rng.normal(0, 0.012)))
        return Layout(tuple(paths), underlay(self.height - 0.04))
