"""From a mesh's vertices to the offsets of its lattice points."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..arrays import Floats
from ..problems import Problem, TambourError, name_cells
from .folds import find_folds, unfold
from .frame import Frame, find_frame
from .lattice import quantise
from .sampling import Sampling


@dataclass(frozen=True, eq=False)
class Shape:
    offsets: Floats  # as in Hoop
    frame: Frame
    warnings: tuple[Problem, ...]


def regularise(sampling: Sampling, positions: Floats) -> Shape:
    lattice = sampling.lattice
    points, places = sampling.points(positions), lattice.places()
    frame = find_frame(points, places)
    offsets = quantise(frame.apply(points) - places)
    if np.abs(offsets).max() > limits.OFFSET:
        raise TambourError(
            f"A point is {np.abs(offsets).max():.4g} cells from its place, past the limit of {limits.OFFSET:,}",
            "In Edit Mode, move it back to the grid",
        )

    warnings = []
    if sampling.bare.any():
        warnings.append(
            Problem(
                f"The mesh leaves out {name_cells(sampling.bare)}, so the gap was filled smoothly",
                "To shape that part yourself, fill it with faces or stretch the UVs over it",
            )
        )
    folds = find_folds(offsets, lattice)
    if folds.any():
        offsets = unfold(offsets, lattice)
        warnings.append(
            Problem(
                f"Folds were repaired in {name_cells(lattice.cells_with(folds))}",
                "To shape that part yourself, move its points until no faces cross",
            )
        )
    return Shape(offsets.astype(np.float32), frame, tuple(warnings))
