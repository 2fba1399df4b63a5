"""Counted stitches, which keep to the cloth's grid and never overlap one another: cross and tent."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .maps import TILE_CELLS
from .sewing import straight_stitch
from .yarn import Layout, Yarn


@dataclass(frozen=True)
class Cross:
    """One cross a cell, in stranded floss. Every top arm leans the same way."""

    yarn: Yarn = Yarn(radius=0.078, flatness=0.85, ply_radius=0.74, ply_twist=1.1, fibres=14, fibre_twist=0.7)
    strands: int = 3
    spread: float = 0.105  # cells between strands in the middle of an arm
    inset: float = 0.05  # cells from the cell's edges to the needle holes
    heights: tuple[float, float] = (0.07, 0.2)  # cells, of the lower and the upper arm

    def lay(self, rng: np.random.Generator) -> Layout:
        paths = []
        for cell in product(range(TILE_CELLS), repeat=2):
            middle = np.add(cell, 0.5)
            for lean, height in zip((1, -1), self.heights, strict=True):
                arm = np.array([lean, 1]) * (0.5 - self.inset)
                left = np.array([-1, lean]) / np.sqrt(2)
                slack = rng.normal(0, 0.014)
                for place in np.arange(self.strands) - (self.strands - 1) / 2:
                    # Outer strands stop short, so that the arm fits the corner of its cell.
                    reach = arm * (1 - 0.06 * abs(place))
                    start, end = (middle + side * reach + left * place * rng.uniform(0.02, 0.04) for side in (-1, 1))
                    paths.append(
                        straight_stitch(
                            self.yarn,
                            start,
                            end,
                            height=height * (1 - 0.12 * abs(place)) + rng.normal(0, 0.008),
                            dive=0.3 if lean > 0 else 0.6,
                            bow=place * (self.spread - 0.03) + slack + rng.normal(0, 0.006),
                            anchor=middle,
                        )
                    )
        return Layout(tuple(paths))
