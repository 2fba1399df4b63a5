"""Changing how an artwork is stitched and lit."""

from pathlib import Path

import bpy
from bpy.types import Image, ShaderNodeTexEnvironment, World

from ..pipeline import color, limits, probe
from ..pipeline.arrays import Floats
from ..pipeline.artwork import Paint
from ..pipeline.painting.strokes import Cell
from ..pipeline.problems import TambourError
from ..pipeline.regions.labelling import label_regions
from ..pipeline.regions.own_styles import restyled, without_style
from ..pipeline.regions.styles import style_of, style_regions
from . import painting, stored
from .reading.artwork import current_paint
from .reading.bitmap import read_values, size_of


def own_style_at(settings: stored.Settings, cell: Cell) -> Paint:
    """The paint with the region at a cell given a style of its own, just as it looks now."""
    paint, (column, row) = painting.paint_of(settings), cell
    painting.check_stitched(paint, cell)
    cells, region_threads = label_regions(paint.cells)
    regions, stitches = style_regions(cells, region_threads, paint, stored.read_cloth(settings))
    return restyled(paint, column, row, style_of(regions, stitches, cells, cells[row, column]))


def store_style(settings: stored.Settings, paint: Paint, cell: Cell) -> None:
    """And make the cell's style and thread the active ones."""
    stored.write_paint(settings, paint)
    settings.active_style, settings.active_thread = int(paint.cell_styles[cell[::-1]]), int(paint.cells[cell[::-1]])


def drop_active_style(settings: stored.Settings) -> None:
    painting.store(settings, without_style(current_paint(settings), settings.active_style))


def studio_lights() -> dict[str, Path]:
    """Blender's own panoramas, by a name to show."""
    lights = (light for light in bpy.context.preferences.studio_lights if light.type == "WORLD")
    return {bpy.path.display_name(light.name): Path(light.path) for light in lights}


def panorama_in_file(path: Path) -> Floats:
    try:
        image = bpy.data.images.load(str(path))
    except RuntimeError as error:  # Blender lists its studio lights once, as it starts
        raise TambourError(f"Cannot open {path}", "Put it back, or choose another probe") from error
    try:
        return _panorama(image)
    finally:
        bpy.data.images.remove(image)


def world_panorama(world: World | None) -> tuple[str, Floats]:
    """The name and the light of the world's Environment Texture."""
    nodes = world.node_tree.nodes if world and world.node_tree else ()
    for node in nodes:
        if isinstance(node, ShaderNodeTexEnvironment) and node.image and node.outputs["Color"].is_linked:
            return node.image.name, _panorama(node.image)
    raise TambourError("The scene's world has no image", "Give it an Environment Texture, or choose a studio light")


def _panorama(image: Image) -> Floats:
    if max(size_of(image)) > limits.PICTURE_SIDE:
        raise TambourError(
            f'"{image.name}" is past the limit of {limits.PICTURE_SIDE:,} pixels a side',
            "Use a smaller copy: the probe keeps little detail",
        )
    values = read_values(image)[..., :3]
    return probe.reduce_panorama(values if image.is_float else color.to_linear(values))
