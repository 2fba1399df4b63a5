"""An artwork as plain values: what is read from Blender, and all that a level is built from."""

from dataclasses import dataclass

from .arrays import Floats, Ints

BARE = -1  # in place of a thread's index: bare cloth
AUTOMATIC = "automatic"  # in place of a stitch's name: chosen from each region's shape
USUAL_SUBDIVISIONS = 4


@dataclass(frozen=True)
class Thread:
    name: str
    color: int  # 8-bit sRGB, 0xRRGGBB
    roughness: float = 0.5
    metallic: float = 0.0
    stitch: str = AUTOMATIC


@dataclass(frozen=True)
class Cloth:
    weave: str = "linen"
    color: int = 0xE3D9C6


@dataclass(frozen=True, eq=False)
class Layout:
    """A mesh's faces in UV space. The corners of a face follow one another, in order around it."""

    uvs: Floats  # (corners, 2)
    corner_vertices: Ints  # (corners,)
    face_starts: Ints  # (faces,) each face's first corner


@dataclass(frozen=True, eq=False)
class Artwork:
    cells: Ints  # (rows, columns) an index into `threads` or BARE; row 0 is at the bottom
    threads: tuple[Thread, ...]
    cloth: Cloth
    subdivisions: int | None  # None: the mesh's own density
    layout: Layout
    positions: Floats  # (vertices, 3) in any unit, facing any way
