"""The draw handlers of the 3D Viewport."""

import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

import blf
import bpy
import gpu
import numpy as np
from bpy.types import Depsgraph, Object
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.batch import batch_for_shader

from ...pipeline.arrays import Floats
from .. import stored, viewing
from ..batch import background
from ..drawing.drawable import View
from ..reading.instances import with_instances
from . import live, overlays

PAUSED = "Blender hides this kind of sculpting from add-ons. The embroidery comes back in Object Mode."
_PAST_THE_DOTS = 3.0
_FONT = 0
_TEXT_SIZE = 13  # points
_LINE = 1.4  # of the text size
_CHARACTERS_A_LINE = 52
_BELOW_THE_HEADER = 90  # pixels at a UI scale of 1
_BACKING_COLOR = (0.08, 0.08, 0.08, 0.92)
_PLAIN_COLOR = (1.0, 1.0, 1.0, 1.0)
_ERROR_COLOR = (1.0, 0.55, 0.45, 1.0)


class _Shown(NamedTuple):
    obj: Object
    artwork: live.Live
    instance: Floats  # (4, 4): where a collection instance puts it, else the identity
    owner: Object  # that instance, else the object itself


def draw_embroidery() -> None:
    context: Any = bpy.context
    shown = [(each, _to_clip(context.region_data, each.obj) @ each.instance) for each in _visible(context)]
    for each, to_clip in shown:
        if drawable := each.artwork.drawable():
            drawable.draw(View(to_clip @ each.artwork.to_world))
    for (obj, artwork, _, owner), to_clip in shown:
        if artwork.built and not artwork.session and owner == obj and context.space_data.overlay.show_overlays:
            artwork.wires.draw(context, obj, artwork.built.hoop, artwork.to_world, to_clip)
    if artwork := _with_overlays(context):
        artwork.overlays.draw(context, artwork)


def _with_overlays(context: Any) -> live.Live | None:
    """The active artwork, also while the preview is off."""
    obj = context.object
    shown = stored.settings_of(obj) and obj.visible_get(viewport=context.space_data)
    artwork = live.active(context) if shown and overlays.any_wanted(context) else None
    return artwork if artwork and not artwork.session else None


def _to_clip(view: Any, obj: Object) -> Floats:
    """From the world. Edit Mode pulls its dots towards the eye, so there the embroidery must come further still."""
    to_clip = np.array(view.perspective_matrix, np.float64)
    if obj.mode == "EDIT":
        blenders_pull = 0.0025 * -view.window_matrix[2][3] if view.is_perspective else 1e-5 * view.view_distance
        to_clip[2, 3] -= _PAST_THE_DOTS * blenders_pull
    return to_clip


def draw_notices() -> None:
    """A broken artwork shows as its bare mesh with the problem written on it, and a new one with its progress."""
    context = bpy.context
    for _, artwork, _, obj in _visible(context):
        if artwork.error:
            _write(context, obj, str(artwork.error), _ERROR_COLOR)
        elif artwork.paused:
            _write(context, obj, PAUSED, _PLAIN_COLOR)
        elif artwork.upload.awaited:
            _write(context, obj, artwork.upload.progress(artwork.built), _PLAIN_COLOR)
        elif artwork.session and artwork.session.message:
            color = _ERROR_COLOR if artwork.session.is_wrong else _PLAIN_COLOR
            _write(context, None, artwork.session.message, color)
    if active := _with_overlays(context):
        active.overlays.draw_indices(context, active)
    for export in background.EXPORTS[-1:]:
        text = f"Exporting {export.source.name}: {export.share:.0%}" if export.running else export.summary
        where = ". The Tambour tab has the details" if export.problems and not export.running else ""
        _write(context, None, text + where, _ERROR_COLOR if export.failed else _PLAIN_COLOR)


def _visible(context: Any) -> Iterator[_Shown]:
    previewing = stored.scene_settings(context.scene).show_preview and context.space_data.shading.type != "WIREFRAME"
    for owner in context.visible_objects if previewing else live.played(context.visible_objects):
        for obj, instance in with_instances(owner):
            if stored.settings_of(obj) and not obj.hide_viewport and (instance[:3, :3] != 0).any(axis=0).all():
                yield _Shown(obj, live.current(obj, context.view_layer.depsgraph), instance, owner)


def _write(context: Any, obj: Object | None, text: str, color: tuple[float, float, float, float]) -> None:
    """On the object, or with None at the top of the view."""
    region, scale = context.region, context.preferences.system.ui_scale
    tools, sidebar = viewing.covered(context.area)
    centre: Any = (region.width + tools - sidebar) / 2, region.height - _BELOW_THE_HEADER * scale
    if obj and not (centre := location_3d_to_region_2d(region, context.region_data, obj.matrix_world.translation)):
        return
    x, y = centre
    lines = textwrap.wrap(text, _CHARACTERS_A_LINE)
    blf.size(_FONT, _TEXT_SIZE * scale)
    step = _LINE * _TEXT_SIZE * scale
    width, height = max(blf.dimensions(_FONT, line)[0] for line in lines), len(lines) * step
    _shade(x, y, width / 2 + step, (height + step) / 2)
    blf.color(_FONT, *color)
    for number, line in enumerate(lines):
        blf.position(_FONT, round(x - width / 2), round(y + height / 2 - (number + 0.75) * step), 0)
        blf.draw(_FONT, line)


def _shade(x: float, y: float, half_width: float, half_height: float) -> None:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    corners = [(x + across * half_width, y + up * half_height) for up in (-1, 1) for across in (-1, 1)]
    shader.uniform_float("color", _BACKING_COLOR)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "TRI_STRIP", {"pos": corners}).draw(shader)
    gpu.state.blend_set("NONE")


def notice_updates(depsgraph: Depsgraph) -> None:
    """Blender does not redraw by itself for every property that an artwork is made from."""
    if live.notice_updates(depsgraph):
        redraw()


def notice_everything() -> None:
    live.notice_everything()
    redraw()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()
