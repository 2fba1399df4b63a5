"""The draw handlers of the 3D Viewport."""

import textwrap
from collections.abc import Iterator

import blf
import bpy
import numpy as np
from bpy.types import Context, Object
from bpy_extras.view3d_utils import location_3d_to_region_2d

from .. import stored
from ..drawing.drawable import View
from . import live

_FONT = 0
_TEXT_SIZE = 13  # points
_LINE = 1.4  # of the text size
_CHARACTERS_A_LINE = 52
_ERROR_COLOR = (1.0, 0.55, 0.45, 1.0)


def draw_embroidery() -> None:
    context = bpy.context
    to_clip = np.array(context.region_data.perspective_matrix, np.float64)
    drawn = [(obj, artwork, artwork.built) for obj, artwork in _visible(context) if artwork.built]
    for _, artwork, _ in drawn:
        artwork.drawable().draw(View(to_clip @ artwork.to_world))
    if context.space_data.overlay.show_overlays:
        for obj, artwork, built in drawn:
            artwork.wires.draw(context, obj, built.hoop, artwork.to_world)


def draw_problems() -> None:
    """A broken artwork shows as its bare mesh, with the problem written on it."""
    context = bpy.context
    for obj, artwork in _visible(context):
        if artwork.error:
            centre = location_3d_to_region_2d(context.region, context.region_data, obj.matrix_world.translation)
            if centre:
                _write(
                    textwrap.wrap(str(artwork.error), _CHARACTERS_A_LINE), *centre, context.preferences.system.ui_scale
                )


def _visible(context: Context) -> Iterator[tuple[Object, live.Live]]:
    if stored.scene_settings(context.scene).show_preview and context.space_data.shading.type != "WIREFRAME":
        for obj in context.visible_objects:
            if stored.settings_of(obj):
                yield obj, live.current(obj, context.view_layer.depsgraph)


def _write(lines: list[str], x: float, y: float, scale: float) -> None:
    blf.size(_FONT, _TEXT_SIZE * scale)
    blf.color(_FONT, *_ERROR_COLOR)
    blf.enable(_FONT, blf.SHADOW)
    blf.shadow(_FONT, 6, 0, 0, 0, 1)  # 6 is an outline
    for number, line in enumerate(lines):
        width, _ = blf.dimensions(_FONT, line)
        blf.position(_FONT, x - width / 2, y + (len(lines) / 2 - number - 1) * _LINE * _TEXT_SIZE * scale, 0)
        blf.draw(_FONT, line)
    blf.disable(_FONT, blf.SHADOW)


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()
