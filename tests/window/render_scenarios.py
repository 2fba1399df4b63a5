"""Building threads, in Blender's window."""

import bpy
import numpy as np
from driving import active, call, on_screen, patch, press, settle, shows, window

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


def test_the_search_finds_build_threads(folder):
    yield from call(ops.add_artwork, columns=2, rows=2)
    yield from press("F3")
    x, y = on_screen((0, 0))
    for letter in "build thr":
        window().event_simulate(letter.upper().replace(" ", "SPACE"), "PRESS", unicode=letter, x=x, y=y)
    yield from settle()
    yield from press("RET")
    assert active().children


def test_a_swatch_lies_on_the_cube_of_a_new_file(folder):
    yield from call(bpy.ops.mesh.primitive_cube_add)
    yield from call(ops.add_knit_swatch, wales=4, courses=4)
    assert 1 < active().location.z < 1.1
