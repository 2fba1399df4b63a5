"""Finding .blend files, and opening one for its levels."""

import io
import os
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

import bpy

from ...pipeline.build import Built
from ...pipeline.problems import TambourError
from .. import levels
from ..reading.artwork import find_artworks
from .report import Report

_MAGIC = (b"BLENDER", b"\x28\xb5\x2f\xfd", b"\x1f\x8b")  # plain, Zstandard and gzip
_LFS_POINTER = b"version https://git-lfs"


class Level(NamedTuple):
    object_name: str
    name: str
    built: Built
    alone: bool  # the only artwork of its file


def find_blends(paths: list[Path], report: Report) -> Iterator[tuple[Path, Path]]:
    """Each .blend file once, with its folder as seen from the path that led to it."""
    seen = set()
    for path in paths:
        blends = _blends_under(path, report) if os.path.isdir(path) else [(path, Path())]  # noqa: PTH112 (never raises)
        if not blends:
            report.say("no .blend files in this folder", path)
        for blend, folder in blends:
            if (place := os.path.abspath(blend)) not in seen:  # noqa: PTH100 (two links to one file are two levels)
                seen.add(place)
                yield blend, folder


def _blends_under(root: Path, report: Report) -> list[tuple[Path, Path]]:
    def unreadable(error: OSError) -> None:
        with report.attempt(Path(error.filename)):
            raise TambourError(f"Cannot search this folder: {error.strerror}", "Check its permissions")

    found = []
    for folder, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        here = Path(folder)
        if any(
            here.resolve() == above.resolve() for above in here.parents[: len(here.parts) - len(root.parts)]
        ):  # a link that leads in a circle
            subfolders.clear()
            continue
        blends = (name for name in names if name.lower().endswith(".blend"))
        # macOS leaves a "._" file beside each real one on some disks.
        found += [(here / name, here.relative_to(root)) for name in blends if not name.startswith("._")]
    return sorted(found)


def open_levels(blend: Path, report: Report, *, puzzle: bool) -> Iterator[Level]:
    """The file's levels that can be built. The rest, and all warnings, go to the report."""
    artworks = []
    with report.attempt(blend):
        _open(blend)
        levels.check_libraries()
        artworks = find_artworks()
        if not artworks:
            report.say("passed over, as it has no artwork and no mesh with an image texture", blend)
    alone = len(artworks) == 1
    for obj in artworks:
        with report.attempt(blend, obj.name):
            built = levels.build_level(obj, puzzle=puzzle)
            for warning in built.warnings:
                report.warn(warning, blend, obj.name)
            yield Level(obj.name, levels.name_of(obj, blend.stem, alone=alone), built, alone)


def _open(blend: Path) -> None:
    try:
        with blend.open("rb") as file:
            start = file.read(len(_LFS_POINTER))
    except OSError as error:
        raise TambourError(f"Cannot open it: {error.strerror}", "Check the path") from error
    if start == _LFS_POINTER:
        raise TambourError("This is a Git LFS pointer, not the file itself", "Run git lfs pull")
    if not start.startswith(_MAGIC):
        raise TambourError("This is not a .blend file" if start else "The file is empty", "Save it again from Blender")
    real = blend.parent.resolve() / blend.name  # its own paths start from where its folder really is
    try:
        with redirect_stdout(io.StringIO()):  # an operator prints its own reports
            bpy.ops.wm.open_mainfile(filepath=str(real), load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise TambourError(
            f"Blender {bpy.app.version_string} cannot open it: it is damaged or from a newer Blender",
            "Restore it from a backup, or use the Blender that saved it",
        ) from error
