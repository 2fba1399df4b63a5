"""From an Artwork to a Hoop, in pure stages."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from . import limits
from .artwork import Artwork
from .grid import sampling
from .grid.density import own_subdivisions
from .grid.frame import Frame
from .grid.lattice import Lattice
from .grid.regularise import regularise
from .hoop import Hoop, UsedStitch
from .problems import Problem
from .regions.labelling import label_regions
from .regions.styles import style_regions
from .stitches.cache import maps_path

_Inputs = ParamSpec("_Inputs")
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Built:
    hoop: Hoop
    frame: Frame  # where the level lies in the mesh's space; it is not part of the level
    warnings: tuple[Problem, ...]


class Builder:
    """Builds one artwork again and again, redoing only the stages whose input changed.

    A stage that is not redone hands out the very same arrays, so `is` tells a caller what it need not upload again.
    """

    def __init__(self) -> None:
        self._own_subdivisions = Stage(own_subdivisions)
        self._plan = Stage(sampling.plan)
        self._regularise = Stage(regularise)
        self._label = Stage(label_regions)
        self._style = Stage(style_regions)

    def build(self, artwork: Artwork) -> Built:
        rows, columns = artwork.cells.shape
        limits.check_cells(columns, rows)
        limits.check_threads(len(artwork.threads))
        lattice = Lattice(columns, rows, artwork.subdivisions or self._own_subdivisions(artwork.layout, columns, rows))
        shape = self._regularise(self._plan(artwork.layout, lattice), artwork.positions)
        cells, region_threads = self._label(artwork.cells)
        regions, stitches = self._style(cells, region_threads, artwork.threads, artwork.cloth)
        used = tuple(UsedStitch(stitch.name, stitch.whole, maps_path(stitch.name)) for stitch in stitches)
        hoop = Hoop(lattice, shape.offsets, cells, regions, artwork.threads, used, artwork.cloth)
        return Built(hoop, shape.frame, shape.warnings)


class Stage(Generic[_Inputs, _Result]):
    """A pure function that remembers its last call."""

    def __init__(self, function: Callable[_Inputs, _Result]) -> None:
        self._function = function
        self._last: tuple[Any, _Result] | None = None

    def __call__(self, *args: _Inputs.args, **kwargs: _Inputs.kwargs) -> _Result:
        inputs = (*args, *kwargs.items())
        if self._last is None or not _same(self._last[0], inputs):
            self._last = inputs, self._function(*args, **kwargs)
        return self._last[1]


def _same(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if isinstance(one, np.ndarray):
        return np.array_equal(one, other)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    if is_dataclass(one) and type(one) is type(other) and type(one).__eq__ is object.__eq__:
        return all(_same(getattr(one, field.name), getattr(other, field.name)) for field in fields(one))
    return bool(one == other)
