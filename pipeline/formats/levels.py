"""An export on disk: what levels are called, and the maps that they share beside them."""

import os
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..arrays import Bytes
from ..build import Built
from ..problems import TambourError
from ..stitches.cache import StitchCache
from . import hoop_file, texels_file
from .files import write_whole

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|[. ]$')  # on any system that a studio may use
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def level_name(blend_stem: str, object_name: str, given_name: str, *, alone: bool) -> str:
    """The artist's name for a level, else the .blend's, with the object's if the file has several artworks."""
    if given_name.strip():
        name = _NOT_IN_A_NAME.sub("_", given_name.strip())
        return _WINDOWS_DEVICE.sub(r"\1_", name, count=1) if _WINDOWS_DEVICE.match(name) else name
    return blend_stem if alone else f"{blend_stem}-{_NOT_IN_A_NAME.sub('_', object_name)}"


def write_level(built: Built, path: Path, root: Path, cache: StitchCache) -> None:
    """Write the level, after the maps that it names. Those go once under `root`, the folder of the whole export."""
    hoop = built.hoop

    def shared(maps: str, texels: Callable[[], Bytes]) -> str:
        if not os.path.isfile(root / maps):  # noqa: PTH113 (never raises, so that writing names the cause)
            write_whole(root / maps, texels_file.encode(texels()))
        return Path(os.path.relpath(root / maps, path.parent)).as_posix()

    stitches = tuple(replace(used, maps=shared(used.maps, partial(cache.layer, used.name))) for used in hoop.stitches)
    setting = replace(hoop.setting, probe=shared(hoop.setting.probe, lambda: built.probe))
    write_whole(path, hoop_file.encode(replace(hoop, stitches=stitches, setting=setting), path.stem))


class Claims:
    """The paths that one export has given out. Letter case is ignored, as it is on many disks."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def claim(self, path: Path, owner: str) -> Path:
        key = unicodedata.normalize("NFC", str(path)).casefold()
        if key in self._owners:
            raise TambourError(
                f"{path} is already taken by {self._owners[key]}", "Give one of them another Level Name or file name"
            )
        self._owners[key] = owner
        return path
