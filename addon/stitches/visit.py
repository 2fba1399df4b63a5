"""Going to a tile and back: the window's scene, and the viewport's view."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any

import bpy
from bpy.types import Context, Object, Scene, ViewLayer
from mathutils import Quaternion

from ...pipeline.stitches.maps import TILE_CELLS
from .. import stored
from .tile import is_tile

VIEW_WIDTH = 3 * TILE_CELLS  # cells: the tile and its repeats
GAP = 1.5  # cells around them
_SENSOR = 72  # millimetres: the width that a viewport's lens is measured against
_DISTANCE = 1.8  # sizes of the artwork, from which it is seen if the view from before is not known


@dataclass
class _Visit:
    """Where the artist came from. It is not kept in the file: appending a stitch would bring that scene along."""

    scene: int = 0  # a session_uid
    view_layer: str = ""
    view: dict[str, Any] = field(default_factory=dict)
    color_type: str = "MATERIAL"
    in_tile: bool = False  # what the view is set up for


_visit = _Visit()


def home() -> tuple[Scene, ViewLayer] | None:
    """The scene to go back to."""
    scenes = (scene for scene in bpy.data.scenes if not is_tile(scene))
    scene = min(scenes, key=lambda each: (each.session_uid != _visit.scene, each.library is not None), default=None)
    return (scene, scene.view_layers.get(_visit.view_layer, scene.view_layers[0])) if scene else None


def artwork() -> Object | None:
    """The active one there."""
    obj = found[1].objects.active if (found := home()) else None
    return obj if stored.settings_of(obj) else None


def enter(context: Context, tile: Scene) -> None:
    if not is_tile(context.scene):
        _visit.scene, _visit.view_layer = context.scene.session_uid, context.view_layer.name
    _window(context).scene = tile
    follow_scene(context)


def leave(context: Context) -> None:
    scene, view_layer = home() or (bpy.data.scenes.new("Scene"), None)
    _window(context).scene = scene
    if view_layer:
        _window(context).view_layer = view_layer
    follow_scene(context)


def start_afresh(context: Context) -> None:
    """For a file that has just been opened, perhaps in a tile."""
    _visit.view, _visit.color_type, _visit.in_tile = {}, "MATERIAL", is_tile(context.scene)


def follow_scene(context: Context) -> None:
    """Look at a tile from above, and afterwards as before. Undo changes the scene too, but not the view."""
    if bpy.app.background or (window := _window(context)).scene is None or is_tile(window.scene) == _visit.in_tile:
        return
    _visit.in_tile = not _visit.in_tile
    viewports = (area for area in window.screen.areas if area.type == "VIEW_3D")
    area = max(viewports, key=lambda each: each.width * each.height, default=None)
    if area is None:
        return
    space = area.spaces.active
    if _visit.in_tile:
        view, color_type = _view_from_above(area, VIEW_WIDTH + GAP if artwork() else 0), "OBJECT"
        _visit.view = {name: copy(getattr(space.region_3d, name)) for name in view}
        _visit.color_type = space.shading.color_type
    else:
        view, color_type = _visit.view or _view_of(artwork()), _visit.color_type
    for name, value in view.items():
        setattr(space.region_3d, name, value)
    if space.shading.type == "SOLID":
        space.shading.color_type = color_type


def _view_from_above(area: Any, to_the_right: float) -> dict[str, Any]:
    """It fits the repeats and so many more cells between the toolbar and the sidebar, which lie over the view."""
    tools, sidebar = (sum(each.width for each in area.regions if each.type == kind) for kind in ("TOOLS", "UI"))
    free = max(area.width - tools - sidebar, area.width / 4)
    pixel = max((VIEW_WIDTH + to_the_right + 2 * GAP) / free, (VIEW_WIDTH + 3 * GAP) / area.height)  # cells
    return {
        "view_perspective": "ORTHO",
        "view_rotation": Quaternion(),
        "view_location": ((to_the_right + (sidebar - tools) * pixel) / 2, 0, 0),
        "view_distance": pixel * max(area.width, area.height) * area.spaces.active.lens / _SENSOR,
    }


def _view_of(obj: Any) -> dict[str, Any]:
    return {"view_location": obj.location, "view_distance": _DISTANCE * max(*obj.dimensions, 1)} if obj else {}


def _window(context: Context) -> Any:
    """A script's context may have none, but the file has."""
    return context.window or context.window_manager.windows[0]
