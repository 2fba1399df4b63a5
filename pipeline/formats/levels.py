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
from ..hoop import LayerSource
from ..problems import TambourError
from ..stitches import atlas
from . import hoop_file, texels_file
from .files import write_whole

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|[. ]$')  # on any system that a studio may use
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)


def level_name(blend_stem: str, object_name: str, given_name: str, *, alone: bool) -> str:
    """The artist's name for a level, else the .blend's, with the object's if the file has several artworks."""
    if given_name.strip():
        return clean_name(given_name)
    return blend_stem if alone else f"{blend_stem}-{_NOT_IN_A_NAME.sub('_', object_name)}"


def clean_name(text: str) -> str:
    """As a file may be called on any system."""
    name = _NOT_IN_A_NAME.sub("_", text.strip())
    return _WINDOWS_DEVICE.sub(r"\1_", name, count=1) if _WINDOWS_DEVICE.match(name) else name


class LevelWriter:
    """Writes the levels of one export, and once for all of them the maps that they name, under `root`."""

    def __init__(self, root: Path, layer_of: LayerSource) -> None:
        self._root, self._layer_of = root, layer_of
        self._sound: set[str] = set()

    def write(self, built: Built, path: Path) -> None:
        write_whole(path, self.content(built, path))

    def content(self, built: Built, path: Path) -> bytes:
        """Of the level's file. Its maps are written first, so that a level never names one that is not there."""
        hoop = built.hoop
        stitches = tuple(
            replace(used, maps=self._share(used.maps, atlas.SHAPE, partial(self._layer_of, used), path))
            for used in hoop.stitches
        )
        probe = self._share(hoop.setting.probe, built.probe.shape, lambda: built.probe, path)
        hoop = replace(hoop, stitches=stitches, setting=replace(hoop.setting, probe=probe))
        return hoop_file.encode(hoop, path.stem)

    def _share(self, maps: str, shape: tuple[int, ...], texels: Callable[[], Bytes], level: Path) -> str:
        """Write the file unless a sound one is there, and give the way to it from the level."""
        if maps not in self._sound:
            try:
                texels_file.read(self._root / maps, shape)
            except TambourError:
                write_whole(self._root / maps, texels_file.encode(texels()))
            self._sound.add(maps)
        return Path(os.path.relpath(self._root / maps, level.parent)).as_posix()


def spelling_of(path: Path | str) -> str:
    """The same for two paths that many disks take for one."""
    return unicodedata.normalize("NFC", str(path)).casefold()


class Claims:
    """The paths that one export has given out."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def claim(self, path: Path, owner: str) -> Path:
        key = spelling_of(path)
        if key in self._owners:
            raise TambourError(
                f"{path} is already taken by {self._owners[key]}", "Give one of them another Level Name or file name"
            )
        self._owners[key] = owner
        return path
