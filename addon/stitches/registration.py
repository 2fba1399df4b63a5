"""What making stitches adds to Blender, after the properties."""

from contextlib import ExitStack


def register(undo: ExitStack) -> None:
    """Each step leaves its own undoing on the stack."""
