"""Making a change to an artwork one undo step, in whatever mode."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Context


def keep_properties() -> None:
    """Have the next undo step hold properties too. Those of Edit Mode and Texture Paint hold only shape or pixels.

    Once a data-block has come or gone, Blender puts a hidden step with the whole file under the next such step.
    """
    if bpy.context.mode != "OBJECT" and not bpy.app.background:
        bpy.data.texts.remove(bpy.data.texts.new("Tambour"))


@contextmanager
def one_step(_context: Context) -> Iterator[None]:
    """For an operator that changes properties."""
    yield
    keep_properties()


@contextmanager
def in_object_mode(context: Context) -> Iterator[None]:
    """For work on the active object's mesh. The artist's mode comes back afterwards."""
    mode: Any = context.object.mode
    if mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    try:
        yield
    finally:
        if mode != "OBJECT":
            bpy.ops.object.mode_set(mode=mode)
