"""An artwork as plain values: what is read from Blender, and all that a level is built from."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints
from .problems import Problem

BARE = -1  # in place of a thread's index: bare cloth
NONE = -1  # in place of the index of a style, or of a thread to blend into
AUTOMATIC = "automatic"  # in place of a stitch's name: chosen from each region's shape
FLOWS = ("straight", "grid", "fan", "outline")
USUAL_SUBDIVISIONS = 4


@dataclass(frozen=True)
class Variation:
    """How the shade of each yarn drifts along its length: Perlin noise, and a fine noise on each small segment."""

    amplitude: float = 0.12  # as a share of the colour
    length: float = 1.5  # cells: the wavelength of the first octave
    octaves: int = 1
    persistence: float = 0.5  # the amplitude of each octave against the one before
    speckle: float = 0.06  # the amplitude of the fine noise


@dataclass(frozen=True)
class Thread:
    name: str
    color: int  # 8-bit sRGB, 0xRRGGBB
    roughness: float = 0.5
    metallic: float = 0.0
    stitch: str = AUTOMATIC
    variation: Variation = field(default_factory=Variation)


@dataclass(frozen=True)
class Cloth:
    weave: str = "linen"
    color: int = 0xDED3BE
    variation: Variation = field(default_factory=lambda: Variation(amplitude=0.13, length=2.5))
    varied: str = "both"  # the yarns that the variation applies to: "warp", "weft" or "both"


@dataclass(frozen=True)
class Style:
    """A region's own way of being stitched."""

    stitch: str
    flow: str = "straight"
    angle: float = 90.0  # degrees anticlockwise from x: the way that the threads run
    scale: float = 1.0
    padding: float = 0.8  # 0 lies flat, 1 is a full pillow
    blend: int = NONE  # a second thread, which takes over along the flow
    centre: tuple[float, float] = (0.0, 0.0)  # cells: where a fan's threads come from


@dataclass(frozen=True, eq=False)
class Light:
    """In the artwork's own space, where z points at the viewer."""

    azimuth: float = 135.0  # degrees anticlockwise from x to the main light
    elevation: float = 45.0  # degrees above the cloth
    panorama: Floats | None = None  # light.probe.PANORAMA linear RGB around it; None for the built-in room


class Paint(NamedTuple):
    """What each cell holds. Arrays are (rows, columns), and row 0 is at the bottom."""

    cells: Ints  # an index into `threads`, or BARE
    threads: tuple[Thread, ...]
    cell_styles: Ints  # an index into `styles`, or NONE
    styles: tuple[Style, ...]

    @classmethod
    def unstyled(cls, cells: Ints, threads: tuple[Thread, ...]) -> "Paint":
        return cls(cells, threads, np.full(cells.shape, NONE, np.int32), ())


@dataclass(frozen=True, eq=False)
class Layout:
    """A mesh's faces in UV space. The corners of a face follow one another, in order around it."""

    uvs: Floats  # (corners, 2)
    corner_vertices: Ints  # (corners,)
    face_starts: Ints  # (faces,) each face's first corner


@dataclass(frozen=True, eq=False)
class Artwork:
    paint: Paint
    layout: Layout
    positions: Floats  # (vertices, 3) in any unit, facing any way
    subdivisions: int | None = None  # None: the mesh's own density
    cloth: Cloth = field(default_factory=Cloth)
    light: Light = field(default_factory=Light)
    wooden_hoop: bool = False
    warnings: tuple[Problem, ...] = ()  # found while reading it
