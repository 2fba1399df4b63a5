"""The levels of the open file, built as they are exported."""

import functools
import os
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Object

from ..pipeline.build import Builder, Built, with_puzzle
from ..pipeline.formats.levels import level_name
from ..pipeline.problems import TambourError
from ..pipeline.puzzle.composing import Composer
from ..pipeline.stitches.cache import StitchCache
from . import stored
from .reading.artwork import read_artwork
from .reading.evaluation import as_in_object_mode

_PACKAGE = __package__.rpartition(".")[0]


def build_level(obj: Object, *, puzzle: bool = False) -> Built:
    with as_in_object_mode(obj) as evaluated:
        artwork = read_artwork(obj, evaluated)
    built = Builder().build(artwork)
    if not puzzle:
        return built
    composition = Composer()(built.hoop.cells, artwork.rules, artwork.parts)
    asked = stored.settings_of(obj) is not None  # a plain grid has no settings to fall short of
    return with_puzzle(built, composition if asked else replace(composition, warnings=()))


def name_of(obj: Object, blend_stem: str, *, alone: bool) -> str:
    settings = stored.settings_of(obj)
    return level_name(blend_stem, obj.name, settings.level_name if settings else "", alone=alone)


def check_libraries() -> None:
    """Blender opens a file without its missing libraries, and their artworks are then silently gone."""
    for library in bpy.data.libraries:
        if library.is_missing:
            raise TambourError(
                f"The linked file {bpy.path.abspath(library.filepath)} is missing",
                "Put it back, or relocate it in the Outliner's Blender File view",
            )


@functools.cache
def stitch_cache() -> StitchCache:
    if folder := os.environ.get("TAMBOUR_CACHE"):
        return StitchCache(Path(folder))
    if _PACKAGE.startswith("bl_ext."):
        return StitchCache(Path(bpy.utils.extension_path_user(_PACKAGE)))
    return StitchCache(Path(bpy.utils.user_resource("DATAFILES", path="tambour")))
