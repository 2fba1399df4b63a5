"""The built level: buffers, with no mesh. The preview, `render` and a game all draw this and nothing else."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .artwork import Cloth, Thread
from .grid.lattice import Lattice

# One row for each region. Row 0 is the bare cloth. docs/format.md says what a player does with each field.
REGION = np.dtype(
    [
        ("thread", np.int32),  # an index into `threads`, or BARE
        ("stitch", np.int32),  # an index into `stitches`
        ("flow", np.int32),  # an index into FLOWS
        ("angle", np.float64),  # degrees anticlockwise from x: the way that the threads run
        ("scale", np.float64),  # of the stitch
        ("padding", np.float64),  # 0 lies flat, 1 is a full pillow
    ]
)
FLOWS = ("straight", "grid")
Regions = NDArray[Any]


@dataclass(frozen=True)
class UsedStitch:
    name: str
    whole: bool  # at an outline, single stitches are kept or dropped whole rather than cut
    maps: str  # the file that holds its maps, as a relative path with forward slashes


@dataclass(frozen=True, eq=False)
class Hoop:
    lattice: Lattice
    offsets: Floats  # (3, *lattice.shape) float32: x, y and z of each point less its regular place, in cells
    cells: Ints  # (rows, columns) uint32: an index into `regions`; row 0 is at the bottom
    regions: Regions
    threads: tuple[Thread, ...]
    stitches: tuple[UsedStitch, ...]
    cloth: Cloth
