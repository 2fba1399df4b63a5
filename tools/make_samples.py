"""Rebuild sample_blends/. Run it in Blender 4.3, whose files every later one opens:

python3 tools/run.py --blender 4.3 tools/make_samples.py
"""

from pathlib import Path

import bpy
from mathutils import Quaternion

import tambour
from motifs.flower import flower
from motifs.robin import robin
from motifs.scene import add_artwork

_FOLDER = Path(__file__).resolve().parents[1] / "sample_blends"
_VIEW_DISTANCE = 2.9  # metres: an artwork is 2 m across


def main() -> None:
    tambour.register()
    _FOLDER.mkdir(exist_ok=True)
    for draw in (robin, flower):
        bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True)
        add_artwork(draw.__name__.title(), draw())
        _look_down()
        bpy.context.preferences.filepaths.save_version = 0
        bpy.ops.wm.save_as_mainfile(filepath=str(_FOLDER / f"{draw.__name__}.blend"), compress=True)


def _look_down() -> None:
    for screen in bpy.data.screens:
        for space in (
            space for area in screen.areas for space in area.spaces if isinstance(space, bpy.types.SpaceView3D)
        ):
            space.show_region_ui = True
            view = space.region_3d
            view.view_perspective, view.view_rotation, view.view_location = "ORTHO", Quaternion(), (0, 0, 0)
            view.view_distance = _VIEW_DISTANCE


main()
