"""The shader's files, in the order in which they build on each other.

They declare no inputs or outputs. A host declares the uniforms that docs/format.md lists, then calls `grid_vertex`
from its vertex stage and `embroidery` from its fragment stage.
"""

import functools
import re
from pathlib import Path

_BOTH = ("buffers", "outline", "spot")
VERTEX = (*_BOTH, "grid")
FRAGMENT = (
    *(*_BOTH, "nearby", "noise", "maps", "flow"),
    *("surface", "shadows", "ends", "dye", "fuzz", "pieces", "cloth"),
    *("lighting", "wood", "embroidery"),
)
# The fields of Spot that pass between the stages, with their types. Whole numbers pass flat.
VARYINGS = {
    "position": "vec3",
    "place": "vec2",
    "axes": "vec4",
    "tilt": "vec2",
    "pillow": "vec3",
    "own": "vec4",
    "nearest": "vec3",
    "owners": "ivec4",
    "cells": "ivec4",
    "mask": "int",
}


def source(names: tuple[str, ...]) -> str:
    """The named files as one text, each once."""
    return "\n".join((Path(__file__).parent / f"{name}.glsl").read_text("utf-8") for name in dict.fromkeys(names))


def hand_over(statement: str) -> str:
    """The statement for each varying, with `{0}` standing for its name."""
    return "\n    ".join(statement.format(name) for name in VARYINGS)


def number(name: str) -> float:
    """The shader's constant of that name. Real threads read the numbers that they share with the preview from it."""
    return float(_constants()[name])


def vector(name: str) -> tuple[float, ...]:
    return tuple(map(float, _constants()[name].partition("(")[2].removesuffix(")").split(",")))


@functools.cache
def _constants() -> dict[str, str]:
    return dict(re.findall(r"^const \w+ (\w+) = (.+?);", source(VERTEX + FRAGMENT), re.MULTILINE))
