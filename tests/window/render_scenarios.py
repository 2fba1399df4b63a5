"""Building threads, in Blender's window."""

import bpy
import numpy as np
from driving import active, call, patch, press, shows

import scenes
from scenes import RED

ops = bpy.ops.tambour


def test_building_threads_is_one_step_that_can_be_adjusted_and_leaves_the_preview_alone(folder):
    bitmap = scenes.write_png(folder / "halves.png", scenes.halves(size=4))
    yield from call(ops.add_from_bitmap, filepath=str(bitmap))
    before = patch((0, 0), 150)
    yield from call(ops.build_threads, geometry="CURVES")
    assert shows(RED, (-0.5, 0))
    assert np.array_equal(patch((0, 0), 150), before)
    objects = len(bpy.data.objects)

    bpy.context.window_manager.operators[-1].geometry = "MESH"
    yield from call(bpy.ops.ed.undo_redo)
    assert (len(bpy.data.objects), {child.type for child in active().children}) == (objects, {"MESH"})
    yield from press("Z", ctrl=True)
    assert (len(bpy.data.objects), active().hide_render, bpy.context.scene.world) == (1, False, None)
