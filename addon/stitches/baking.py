"""Reading what is modelled in a tile, and storing it in the stitch."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene, Texture

from ...pipeline import limits
from ...pipeline.arrays import Floats
from ...pipeline.artwork import BLANK_HABIT
from ...pipeline.problems import Problem, TambourError
from ...pipeline.stitches.catalogue import CLOTHS
from ...pipeline.stitches.curves import tubes_in
from ...pipeline.stitches.from_depth import habit_for
from ...pipeline.stitches.maps import MAX_HEIGHT
from ...pipeline.stitches.model import THICKEST, THINNEST, Curve, covered_by, model_of
from ...pipeline.stitches.own import stitch_from
from ..levels import stitch_cache
from ..reading.mesh import read_edges, read_positions
from . import shelf
from .tile import ORIGIN

_BARE_RADIUS = 0.08  # cells: of the yarn along a curve that has no bevel
_NOTICED = 0.99  # the share of its height under which a pressed tile is worth a warning
_SHAPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


def bake(texture: Texture) -> list[Problem]:
    """The warnings. On an error the stitch stays as it was."""
    data, share = model_of(*_read(shelf.settings_of(texture).tile))
    before = shelf.read(texture)
    own = replace(before, data=data)
    if before.unbaked and not own.base and own.habit == BLANK_HABIT:
        own = replace(own, habit=habit_for(covered_by(data)))
    # Its maps are made now for each way in which it is used, so that the artwork need not wait for them.
    for cloth in {slot is shelf.WEAVE for _, slot in shelf.users_of(texture)} or {own.base in CLOTHS}:
        stitch_cache().layer(stitch_from(own, cloth=cloth))
    shelf.write_habit(texture, own.habit)
    shelf.write_data(texture, data)
    cause = f"The tile is {MAX_HEIGHT / share:.2f} cells high, so it was pressed to {MAX_HEIGHT}"
    return [Problem(cause, "Lower or flatten it to keep its true shape")] if share < _NOTICED else []


def _read(scene: Scene) -> tuple[list[Curve], Floats]:
    curves: list[Curve] = []
    triangles: list[Floats] = [np.empty((0, 3, 3))]
    triangle_count = 0
    for number, (obj, mesh, vertices) in enumerate(_shapes(scene)):
        triangle_count += len(mesh.loops) - 2 * len(mesh.polygons)
        if triangle_count > limits.TILE_TRIANGLES or number >= limits.TILE_OBJECTS:
            raise TambourError(
                f"The tile is past the limit of {limits.TILE_TRIANGLES:,} triangles or {limits.TILE_OBJECTS:,} objects",
                "Use fewer subdivisions or instances",
            )
        if (tubes := _tubes(obj, mesh, vertices)) is not None:
            curves += (Curve(points, flatness, number) for points, flatness in tubes)
        else:
            corners = np.empty((len(mesh.loop_triangles), 3), np.int32)
            mesh.loop_triangles.foreach_get("vertices", corners.ravel())
            triangles.append(vertices[corners])
    return curves, np.concatenate(triangles)


def _shapes(scene: Scene) -> Iterator[tuple[Object, Any, Floats]]:
    """Each original object or instance that is to be baked, its evaluated mesh, and that one's vertices in the tile."""
    view_layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
    view_layer.update()
    seen = set()  # a curve comes twice: as itself, and as an instance of its own mesh
    for instance in view_layer.depsgraph.object_instances:
        obj = instance.object
        if obj.type not in _SHAPES or obj.original.hide_render or _unrendered((instance.parent or obj).original):
            continue
        mesh, matrix = obj.to_mesh(), np.array(instance.matrix_world)
        try:
            if mesh and mesh.vertices:
                vertices = read_positions(mesh) @ matrix[:3, :3].T + matrix[:3, 3] + ORIGIN
                if (mark := (obj.original.session_uid, hash(vertices.round(4).tobytes()))) not in seen:
                    seen.add(mark)
                    yield obj.original, mesh, vertices
        finally:
            obj.to_mesh_clear()


def _unrendered(obj: Any) -> bool:
    return bool(obj.hide_render or all(collection.hide_render for collection in obj.users_collection))


def _tubes(obj: Object, mesh: Any, vertices: Floats) -> list[tuple[Floats, float]] | None:
    """The yarn along a curve with a round bevel or none. Any other shape is left to be baked as a mesh."""
    curve: Any = obj.data
    if obj.type != "CURVE" or not mesh.edges or not np.isfinite(vertices).all():
        return None
    if not mesh.polygons:
        lines = tubes_in(vertices, read_edges(mesh), 1)
        return lines and [(np.add(points, [0, 0, 0, _BARE_RADIUS]), 1.0) for points, _ in lines]
    if curve.bevel_mode != "ROUND" or not curve.bevel_depth or curve.extrude or curve.fill_mode not in {"FULL", "NONE"}:
        return None
    ring = 4 + 2 * curve.bevel_resolution  # the vertices of Blender's round bevel
    tubes = tubes_in(vertices, read_edges(mesh), ring)
    return tubes if tubes and all(THINNEST <= points[:, 3].max() <= THICKEST for points, _ in tubes) else None
