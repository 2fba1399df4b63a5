"""The panels and menus, in Blender's window."""

import bpy
import numpy as np
from driving import call, in_viewport, on_screen, open_sidebar, patch, press, screenshot, settle
from preview_scenarios import LEFT, halves

from tambour.addon.ui import look_panels


def test_every_panel_and_menu_draws(folder):
    """An exception in one would end Blender."""
    closed = [panel for panel in look_panels.CLASSES if "DEFAULT_CLOSED" in getattr(panel, "bl_options", ())]
    assert closed
    yield from halves(folder, follow=True)
    yield from call(bpy.ops.tambour.style_region, column=0, row=0)
    for name in (
        "TAMBOUR_MT_probes",
        "VIEW3D_MT_mesh_add",
        "TOPBAR_MT_file_export",
        *(each.__name__ for each in closed),
    ):
        before = screenshot()
        with in_viewport():
            (bpy.ops.wm.call_panel if "_PT_" in name else bpy.ops.wm.call_menu)(name=name)
        yield from settle()
        assert (screenshot() != before).any(axis=2).sum() > 5000
        yield from press("ESC")


def test_a_region_is_styled_by_clicking_it(folder):
    obj = yield from halves(folder)
    obj.rotation_euler.z = np.pi
    yield from open_sidebar()
    with in_viewport():
        bpy.ops.tambour.style_region("INVOKE_DEFAULT", True)
    yield from press("LEFTMOUSE", on_screen(LEFT))
    settings = obj.data.tambour
    assert settings.active_thread == 1  # blue, now on the left
    before = patch(LEFT, 40)
    settings.styles[settings.active_style].stitch = "french_knots"
    yield from settle(6)
    assert np.abs(patch(LEFT, 40) - before).mean() > 5
    yield from press("Z", ctrl=True)
    assert not bpy.context.view_layer.objects.active.data.tambour.styles
