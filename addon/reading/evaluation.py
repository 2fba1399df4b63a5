"""An object's mesh with its modifiers and shape keys: as the viewport shows it, or as it is in Object Mode."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Depsgraph, Mesh, Object

from ...pipeline.arrays import Floats
from ...pipeline.problems import TambourError
from ..stored import mesh_of


class Evaluated(NamedTuple):
    """The mesh lasts only as long as the `with` block that gave it."""

    mesh: Mesh
    to_world: Floats  # (4, 4)


@contextmanager
def as_shown(obj: Object, depsgraph: Depsgraph) -> Iterator[Evaluated]:
    evaluated = obj.evaluated_get(depsgraph)
    to_world = np.array(evaluated.matrix_world, np.float64)
    if obj.mode == "SCULPT" and not obj.data.shape_keys and not any(m.show_viewport for m in obj.modifiers):
        yield Evaluated(mesh_of(obj), to_world)  # here strokes go straight to the original, and the copy is stale
        return
    try:
        yield Evaluated(evaluated.to_mesh(), to_world)
    finally:
        evaluated.to_mesh_clear()


@contextmanager
def as_in_object_mode(obj: Object) -> Iterator[Evaluated]:
    """The same from any mode, and for an object that is hidden or in another scene, which Blender does not evaluate."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    if obj.mode == "OBJECT" and not obj.data.is_editmode and obj.evaluated_get(depsgraph).is_evaluated:
        _check_drivers(obj)
        with as_shown(obj, depsgraph) as evaluated:
            yield evaluated
    else:
        with _stand_in(obj) as (copy, own_depsgraph), as_shown(copy, own_depsgraph) as evaluated:
            _check_drivers(copy)
            yield evaluated


@contextmanager
def _stand_in(obj: Object) -> Iterator[tuple[Object, Depsgraph]]:
    """A visible copy in Object Mode, in a scene of its own, so that the artist's scene and mode are left alone."""
    bpy.ops.ed.flush_edits()  # what saving does: Edit and Sculpt Mode write their state to the mesh
    home = bpy.context.scene if bpy.context.scene in obj.users_scene or not obj.users_scene else obj.users_scene[0]
    actions = set(bpy.data.actions)
    scene, copy, mesh = bpy.data.scenes.new("Tambour"), obj.copy(), obj.data.copy()
    try:
        copy.data = mesh
        copy.hide_viewport = False
        scene.collection.objects.link(copy)
        scene.frame_current, scene.frame_subframe = home.frame_current, home.frame_subframe
        for setting in ("fps", "fps_base", "use_simplify", "simplify_subdivision"):
            setattr(scene.render, setting, getattr(home.render, setting))
        scene.view_layers[0].update()
        yield copy, scene.view_layers[0].depsgraph
    finally:
        bpy.data.batch_remove([scene, copy, mesh, *(set(bpy.data.actions) - actions)])  # copying may copy actions


def _check_drivers(obj: Object) -> None:
    """A driver that may not run silently gives 0."""
    animated = (owner.animation_data for owner in (obj, obj.data, obj.data.shape_keys) if owner)
    blocked = [curve for data in animated if data for curve in data.drivers if not curve.driver.is_valid]
    if blocked and bpy.app.autoexec_fail:
        raise TambourError(
            f"The driver on {blocked[0].data_path} is a script, and scripts in this file are not run",
            "Write it as a simple expression, or delete the driver",
        )
