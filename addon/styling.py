"""Changing how an artwork is stitched and lit."""

from pathlib import Path

import bpy
from bpy.types import Image, ShaderNodeTexEnvironment, World

from ..pipeline import color, limits, probe
from ..pipeline.arrays import Floats
from ..pipeline.artwork import BARE, NONE, Thread
from ..pipeline.problems import TambourError
from ..pipeline.regions.labelling import label_regions
from ..pipeline.regions.own_styles import restyled, without_style
from ..pipeline.regions.styles import style_of, style_regions
from . import stored
from .reading.artwork import current_paint
from .reading.bitmap import read_values, size_of

_NEW_THREAD = 0xF2E8D5


def add_thread(settings: stored.Settings) -> None:
    paint = current_paint(settings)
    limits.check_threads(len(paint.threads) + 1)
    thread = Thread(f"Thread {len(paint.threads) + 1}", _NEW_THREAD)
    stored.write_paint(settings, paint._replace(threads=(*paint.threads, thread)))
    settings.active_thread = len(paint.threads)


def give_own_style(settings: stored.Settings, column: int, row: int) -> None:
    """Give the region at a cell a style of its own, just as it looks now, and make that the active style."""
    paint = current_paint(settings)
    if not (0 <= column < settings.columns and 0 <= row < settings.rows) or paint.cells[row, column] == BARE:
        raise TambourError(f"Nothing is stitched in cell ({column}, {row})", "Choose a cell that has a thread")
    cells, region_threads = label_regions(paint.cells)
    regions, stitches = style_regions(cells, region_threads, paint, stored.read_cloth(settings))
    paint = restyled(paint, column, row, style_of(regions, stitches, cells, cells[row, column]))
    stored.write_paint(settings, paint)
    settings.active_style, settings.active_thread = int(paint.cell_styles[row, column]), int(paint.cells[row, column])


def drop_active_style(settings: stored.Settings) -> None:
    paint = current_paint(settings)
    stored.write_paint(settings, without_style(paint, settings.active_style))
    settings.active_style = NONE


def studio_lights() -> dict[str, Path]:
    """Blender's own panoramas, by a name to show."""
    lights = (light for light in bpy.context.preferences.studio_lights if light.type == "WORLD")
    return {bpy.path.display_name(light.name): Path(light.path) for light in lights}


def panorama_in_file(path: Path) -> Floats:
    image = bpy.data.images.load(str(path))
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
