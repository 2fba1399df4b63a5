"""The draw handlers of the 3D Viewport."""

import textwrap
from collections.abc import Iterator
from typing import Any

import blf
import bpy
import numpy as np
from bpy.types import Object
from bpy_extras.view3d_utils import location_3d_to_region_2d

from .. import stored
from ..drawing.drawable import View
from . import live

_FONT = 0
_TEXT_SIZE = 13  # points
_LINE = 1.4  # of the text size
_CHARACTERS_A_LINE = 52
_PLAIN_COLOR = (1.0, 1.0, 1.0, 1.0)
_ERROR_COLOR = (1.0, 0.55, 0.45, 1.0)


def draw_embroidery() -> None:
    context: Any = bpy.context
    to_clip = np.array(context.region_data.perspective_matrix, np.float64)
    artworks = list(_visible(context))
    for _, artwork in artworks:
        if drawable := artwork.drawable():
            drawable.draw(View(to_clip @ artwork.to_world))
    for obj, artwork in artworks:
        if artwork.built and context.space_data.overlay.show_overlays:
            artwork.wires.draw(context, obj, artwork.built.hoop, artwork.to_world)


def draw_notices() -> None:
    """A broken artwork shows as its bare mesh with the problem written on it, and a new one with its progress."""
    context = bpy.context
    for obj, artwork in _visible(context):
        if artwork.error:
            _write(context, obj, str(artwork.error), _ERROR_COLOR)
        elif artwork.awaited:
            total = len(artwork.built.hoop.stitches)
            stitch = artwork.awaited[0].replace("_", " ")
            _write(context, obj, f"Preparing {stitch} ({total - len(artwork.awaited) + 1} of {total})", _PLAIN_COLOR)


def _visible(context: Any) -> Iterator[tuple[Object, live.Live]]:
    if stored.scene_settings(context.scene).show_preview and context.space_data.shading.type != "WIREFRAME":
        for obj in context.visible_objects:
            if stored.settings_of(obj):
                yield obj, live.current(obj, context.view_layer.depsgraph)


def _write(context: Any, obj: Object, text: str, color: tuple[float, float, float, float]) -> None:
    centre = location_3d_to_region_2d(context.region, context.region_data, obj.matrix_world.translation)
    if centre is None:
        return
    x, y, scale = centre.x, centre.y, context.preferences.system.ui_scale
    lines = textwrap.wrap(text, _CHARACTERS_A_LINE)
    blf.size(_FONT, _TEXT_SIZE * scale)
    blf.color(_FONT, *color)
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
