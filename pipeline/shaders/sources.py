"""The shader's files, in the order in which they build on each other.

They declare no inputs or outputs. A host declares the uniforms that docs/format.md lists, then calls `grid_vertex`
from its vertex stage and `embroidery` from its fragment stage.
"""

from pathlib import Path

VERTEX = ("buffers", "grid")
FRAGMENT = (
    "buffers",
    "noise",
    "maps",
    "outline",
    "flow",
    "surface",
    "fuzz",
    "threads",
    "cloth",
    "lighting",
    "wood",
    "embroidery",
)


def source(names: tuple[str, ...]) -> str:
    """The named files as one text, each once."""
    return "\n".join((Path(__file__).parent / f"{name}.glsl").read_text("utf-8") for name in dict.fromkeys(names))
