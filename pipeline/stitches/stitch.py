"""What a stitch is: a name, the way it is laid, and a recipe for its yarn paths."""

import zlib
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from .yarn import Layout


class Recipe(Protocol):
    """A frozen dataclass of parameters that lays yarn over one tile."""

    def lay(self, rng: np.random.Generator) -> Layout: ...


@dataclass(frozen=True)
class Habit:
    """How a stitch meets an outline, and how it is laid in a region that has no style of its own."""

    kind: str
    """One of hoop.STITCH_KINDS. Whole stitches must not overlap, or dropping one would leave a bite in the next."""
    flow: str = "straight"
    padding: float = 0.0
    upright: bool = True
    """It has a right way up, rather than a direction that follows the region's shape."""


@dataclass(frozen=True)
class Stitch:
    name: str
    """Stored in users' files, so it never changes."""
    label: str
    description: str
    recipe: Recipe
    habit: Habit

    def random(self) -> np.random.Generator:
        """A fresh source of this stitch's irregularities, the same on every call."""
        return np.random.default_rng(zlib.crc32(self.name.encode()))

    def layout(self) -> Layout:
        return self.recipe.lay(self.random())
