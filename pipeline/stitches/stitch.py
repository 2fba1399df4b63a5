"""What a stitch is: a name, the way it meets an outline, and a recipe for its yarn paths."""

import zlib
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .yarn import Layout


class Recipe(Protocol):
    """A frozen dataclass of parameters that lays yarn over one tile."""

    def lay(self, rng: np.random.Generator) -> Layout: ...


@dataclass(frozen=True)
class Stitch:
    name: str
    """Stored in users' files, so it never changes."""
    label: str
    description: str
    recipe: Recipe
    whole: bool = False
    """Single stitches are kept or dropped whole, so they never overlap. Otherwise threads are cut at the outline."""
    on_grid: bool = False
    """Laid in grid space by default, in line with the cells."""

    def random(self) -> np.random.Generator:
        """A fresh source of this stitch's irregularities, the same on every call."""
        return np.random.default_rng(zlib.crc32(self.name.encode()))

    def layout(self) -> Layout:
        return self.recipe.lay(self.random())
