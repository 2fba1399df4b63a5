"""How each region is stitched, chosen as a needleworker would from its shape and its neighbours."""

import numpy as np

from ..arrays import Floats, Ints
from ..artwork import AUTOMATIC, Cloth, Thread
from ..hoop import FLOWS, REGION, Regions
from ..problems import TambourError
from ..stitches.catalogue import CLOTHS, STITCHES
from ..stitches.stitch import Stitch
from .shapes import Shapes, measure

_WIDEST_SATIN = 2.0  # cells of thickness: longer floats would snag, so wider regions are filled with short stitches
_LONG = 0.3  # the elongation above which a region has a direction of its own
_SLANT = 60  # degrees between satin threads and the length of their region
_ROUND_ANGLES = (45, 120, 75, 150, 30, 105, 60, 135)  # degrees for regions with no direction, by thread
_ANGLE_STEP = 15  # degrees
_ALIKE = 20  # degrees: neighbours closer than this would run into one another
_UPRIGHT = 90.0  # degrees
_PADDING = 0.8


def style_regions(
    cells: Ints, region_threads: Ints, threads: tuple[Thread, ...], cloth: Cloth
) -> tuple[Regions, tuple[Stitch, ...]]:
    """The region table, and the stitches that it uses, the cloth first."""
    shapes = measure(cells, len(region_threads))
    names = np.array([thread.stitch for thread in threads] + [AUTOMATIC], object)[region_threads]
    automatic = names == AUTOMATIC
    names[automatic] = np.where(shapes.thickness <= _WIDEST_SATIN, "satin", "long_and_short")[automatic]
    used, stitch = np.unique(names[1:].astype(str), return_inverse=True)
    stitches = (_find(CLOTHS, cloth.weave, "cloth"), *(_find(STITCHES, str(name), "stitch") for name in used))

    regions = np.zeros(len(region_threads), REGION)
    regions["thread"] = region_threads
    regions["stitch"][1:] = stitch + 1
    on_grid = np.array([stitch.on_grid for stitch in stitches])[regions["stitch"]]
    regions["flow"] = np.where(on_grid, FLOWS.index("grid"), FLOWS.index("straight"))
    regions["angle"] = np.where(on_grid, _UPRIGHT, _angles(shapes, region_threads, names == "satin"))
    regions["scale"] = 1
    regions["padding"] = np.where(on_grid, 0, _PADDING)
    regions["flow"][0] = FLOWS.index("straight")  # the cloth does not bend with the grid
    return regions, stitches


def _find(catalogue: dict[str, Stitch], name: str, kind: str) -> Stitch:
    if name not in catalogue:
        raise TambourError(f'There is no {kind} called "{name}"', f"Choose another {kind}, or update Tambour")
    return catalogue[name]


def _angles(shapes: Shapes, threads: Ints, satin: Ints) -> Floats:
    """Fills run along a region and satin slants across it. A region gives way to a larger neighbour that runs alike."""
    axis = np.floor(shapes.axis / _ANGLE_STEP + 0.49) * _ANGLE_STEP  # no whole-number moments land on the tie
    long = shapes.elongation > _LONG
    angle = np.where(long, axis + _SLANT * satin, np.take(_ROUND_ANGLES, threads, mode="wrap"))
    second = np.where(long & satin, axis - _SLANT, angle + 3 * _ANGLE_STEP)

    other = shapes.neighbour
    smaller = (shapes.area < shapes.area[other]) | ((shapes.area == shapes.area[other]) & (threads > threads[other]))
    alike = np.abs((angle - angle[other] + 90) % 180 - 90) < _ALIKE
    return np.asarray(np.where((other > 0) & smaller & alike, second, angle) % 180)
