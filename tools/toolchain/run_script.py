"""Runs inside Blender: `run_script.py SCRIPT [ARGUMENT...]` runs a script much as plain Python would.

The arguments are in `sys.argv[1:]`. `tambour`, the modules beside the script and those in tests/ can be imported.
An exception that nothing catches ends Blender with status 1, also in a timer or a draw handler.
"""

import os
import runpy
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import NoReturn

import bpy


def leave(status: int) -> NoReturn:
    """Exit at once. Python's own way out crashes a Blender that still holds GPU objects, and the status is lost."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def fail(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    traceback.print_exception(kind, error, trace)
    leave(1)


del sys.argv[0]
sys.path += [str(Path(sys.argv[0]).resolve().parent), str(Path(__file__).resolve().parents[2] / "tests")]
sys.excepthook = fail
if preferences := bpy.context.preferences:
    preferences.view.show_splash = False
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except SystemExit as stop:
    if isinstance(stop.code, str):
        print(stop.code, file=sys.stderr)
        leave(1)
    if stop.code or not bpy.app.background:
        leave(stop.code or 0)
if not bpy.app.binary_path:  # the bpy module
    leave(0)
