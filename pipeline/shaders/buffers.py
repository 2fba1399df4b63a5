"""A Hoop as the float textures that buffers.glsl reads. Each is (height, width, 4) float32, with row 0 first."""

import numpy as np

from .. import color
from ..arrays import Floats, Ints
from ..artwork import Cloth, Thread
from ..grid.lattice import Lattice
from ..hoop import Regions, UsedStitch

MARGIN = 1.5  # cells of cloth around the grid
_REGIONS_A_ROW = 256


def vertex_count(lattice: Lattice) -> int:
    """Six for each primitive of the grid and of the ring of cells around it."""
    return 6 * (lattice.columns + 2) * (lattice.rows + 2) * lattice.subdivisions**2


def point_buffer(offsets: Floats) -> Floats:
    texels = np.zeros((*offsets.shape[1:], 4), np.float32)
    texels[..., :3] = np.moveaxis(offsets, 0, -1)
    return texels


def cell_buffer(regions: Ints, pieces: Ints) -> Floats:
    """Each cell's region and piece. A piece is what shares one bevel: a region when finished, a move in a game."""
    texels = np.zeros((*regions.shape, 4), np.float32)
    texels[..., 0], texels[..., 1] = regions, pieces
    return texels


def region_buffer(
    regions: Regions, threads: tuple[Thread, ...], stitches: tuple[UsedStitch, ...], cloth: Cloth
) -> Floats:
    palette = (*threads, Thread("", cloth.color, roughness=1))  # the last entry is the one that BARE picks
    colors = color.to_linear(color.unpack(np.array([thread.color for thread in palette])) / 255)
    finishes = np.array([(thread.roughness, thread.metallic) for thread in palette])
    whole = np.array([stitch.whole for stitch in stitches])
    angle = np.radians(regions["angle"])
    table = np.column_stack(
        [
            *(regions["stitch"], whole[regions["stitch"]], regions["flow"], regions["padding"]),
            *(np.cos(angle), np.sin(angle), regions["scale"], finishes[regions["thread"], 1]),
            *(colors[regions["thread"]], finishes[regions["thread"], 0]),
        ]
    )
    table = np.pad(table, ((0, -len(table) % _REGIONS_A_ROW), (0, 0)))
    return table.reshape(len(table) // _REGIONS_A_ROW, -1, 4).astype(np.float32)
