"""Runs in Blender's window. A scenario is a generator: each `yield` lets Blender handle events and redraw."""

import json
import subprocess
import traceback
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Quaternion, Vector

import scenes
from tambour.addon.preview import live


def window():
    return bpy.context.window_manager.windows[0]


def viewport():
    return max((area for area in window().screen.areas if area.type == "VIEW_3D"), key=lambda area: area.width)


def main_region(area=None):
    return [region for region in (area or viewport()).regions if region.type == "WINDOW"][-1]


def in_viewport(area=None):
    return bpy.context.temp_override(window=window(), area=area or viewport(), region=main_region(area))


def settle(rounds=3):
    """Also waits for stitches that are baked on first use."""
    quiet = 0
    while quiet < rounds:
        yield
        quiet = 0 if any(artwork.upload.awaited for artwork in live._artworks.values()) else quiet + 1


def look_down(distance=3.2, perspective="ORTHO", rotation=None, area=None):
    view = main_region(area).data
    view.view_perspective, view.view_location, view.view_distance = perspective, (0, 0, 0), distance
    view.view_rotation = rotation or Quaternion()
    yield from settle()


def on_screen(place, region=None):
    region = region or main_region()
    x, y = location_3d_to_region_2d(region, region.data, Vector(place).to_3d())
    return round(x) + region.x, round(y) + region.y


def screenshot():
    """(height, width, 3) as the X server shows it, rows from the bottom."""
    data = subprocess.run(["import", "-window", "root", "-depth", "8", "ppm:-"], capture_output=True, check=True).stdout
    width, height = map(int, data.split(maxsplit=3)[1:3])
    return np.frombuffer(data[-width * height * 3 :], np.uint8).reshape(height, width, 3)[::-1]


def patch(place, reach=12, region=None, picture=None):
    x, y = on_screen(place, region)
    return (screenshot() if picture is None else picture)[y - reach : y + reach, x - reach : x + reach].astype(float)


def shows(color, place, **options):
    """Whether threads of that colour are there: about the right mean, and not flat as a plain material would be."""
    pixels = patch(place, **options).reshape(-1, 3)
    return np.abs(np.median(pixels, axis=0) - color[:3]).max() < 35 and pixels.std(axis=0).max() > 4


def move_mouse(x, y):
    window().event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
    yield


def press(key, at=None, **modifiers):
    x, y = at or on_screen((0, 0))
    yield from move_mouse(x, y)
    for value in ("PRESS", "RELEASE"):
        window().event_simulate(key, value, x=x, y=y, **modifiers)
        yield
    yield from settle()


def drag(start, end, steps=6):
    yield from move_mouse(*start)
    window().event_simulate("LEFTMOUSE", "PRESS", x=start[0], y=start[1])
    for x, y in np.linspace(start, end, steps).astype(int).tolist():
        yield from move_mouse(x, y)
    window().event_simulate("LEFTMOUSE", "RELEASE", x=end[0], y=end[1])
    yield from settle()


def call(operator, **options):
    """As from the interface, with its undo step."""
    with in_viewport():
        result = operator("EXEC_DEFAULT", True, **options)
    yield from settle()
    return result


def open_sidebar():
    viewport().spaces.active.show_region_ui = True
    yield from settle(6)
    next(region for region in viewport().regions if region.type == "UI").active_panel_category = "Tambour"
    viewport().tag_redraw()
    yield from settle()


def run(scenarios, folder: Path):
    """Each in a fresh file. What went wrong in each is written to results.json, or null."""

    def steps():
        results = {}
        for scenario in scenarios:
            bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True)
            yield from settle()
            viewport().spaces.active.overlay.show_cursor = False  # it would be taken for lettering
            yield from look_down()
            yield from press("ESC")
            own = folder / scenario.__name__
            own.mkdir()
            try:
                yield from scenario(own)
                results[scenario.__name__] = None
            except Exception:  # noqa: BLE001 (reported by the test of that name)
                results[scenario.__name__] = traceback.format_exc()
            scenes.write_png(own / "last.png", np.pad(screenshot(), ((0, 0), (0, 0), (0, 1)), constant_values=255))
        (folder / "results.json").write_text(json.dumps(results))
        bpy.ops.wm.quit_blender()

    going = steps()
    bpy.context.preferences.view.smooth_view = 0
    bpy.context.preferences.system.viewport_aa = "OFF"  # each of its samples is a redraw, slow in software
    bpy.context.preferences.view.use_save_prompt = False
    bpy.app.timers.register(lambda: None if next(going, "done") else 0.02, persistent=True)
