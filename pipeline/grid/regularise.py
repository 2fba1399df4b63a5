"""From a mesh's vertices to the offsets of its lattice points."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..arrays import Floats
from ..problems import FOLDS, GAPS, Problem, TambourError, name_cells
from .folds import find_folds, unfold
from .frame import Frame, find_frame
from .lattice import quantise
from .sampling import Sampling


@dataclass(frozen=True, eq=False)
class Shape:
    offsets: Floats  # as in Hoop
    frame: Frame
    warnings: tuple[Problem, ...]


def framed(sampling: Sampling, positions: Floats) -> tuple[Floats, Frame]:
    """The offsets just as the mesh has them, before rounding and repair."""
    points, places = sampling.points(positions), sampling.lattice.places()
    frame = find_frame(points, places)
    return frame.apply(points) - places, frame


def regularise(sampling: Sampling, positions: Floats) -> Shape:
    lattice = sampling.lattice
    offsets, frame = framed(sampling, positions)
    offsets = quantise(offsets)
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
                GAPS,
                sampling.bare,
            )
        )
    folds = find_folds(offsets, lattice)
    if folds.any():
        folded = lattice.cells_with(folds)
        try:
            offsets = unfold(offsets, lattice)
        except TambourError as error:
            raise TambourError(error.problem.cause, error.problem.mend, FOLDS, folded) from error
        mend = "Choose Untangle in the Tambour tab, or move those points until no faces cross"
        warnings.append(Problem(f"Folds were repaired in {name_cells(folded)}", mend, FOLDS, folded))
    return Shape(offsets.astype(np.float32), frame, tuple(warnings))
