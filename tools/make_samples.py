"""Rebuild sample_blends/. Run it in Blender 4.3, whose files every later one opens:

python3 tools/run.py --blender 4.3 tools/make_samples.py
"""

from pathlib import Path

import bpy

import tambour
from motifs.flower import flower
from motifs.robin import robin
from motifs.scene import add_artwork

_FOLDER = Path(__file__).resolve().parents[1] / "sample_blends"


def main() -> None:
    tambour.register()
    _FOLDER.mkdir(exist_ok=True)
    for draw in (robin, flower):
        bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True)
        add_artwork(draw.__name__.title(), draw())
        bpy.context.preferences.filepaths.save_version = 0
        bpy.ops.wm.save_as_mainfile(filepath=str(_FOLDER / f"{draw.__name__}.blend"), compress=True)


main()
