"""Baked stitches, kept on disk under names that hold a hash of what they were made from."""

import functools
import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ..arrays import Bytes
from ..formats import texels_file
from ..formats.files import write_whole
from ..problems import TambourError
from . import atlas
from .catalogue import CLOTHS, STITCHES
from .raster import bake


def maps_path(name: str) -> str:
    """Where a stitch's maps lie, in the cache and in an export alike."""
    return f"maps/{name}-{_source_hash()}.texels"


@functools.cache
def _source_hash() -> str:
    """The built-in stitches are made from the code in this folder and nothing else."""
    sources = (path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:12]


class StitchCache:
    """A stitch is baked when it is first asked for. A folder that cannot be written only costs time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._layers: dict[str, Bytes] = {}

    def layer(self, name: str) -> Bytes:
        """The stitch's layer of the texture array."""
        if name not in self._layers:
            self._layers[name] = self._load(name)
        return self._layers[name]

    def is_baked(self, name: str) -> bool:
        """Whether `layer` will be quick."""
        return name in self._layers or os.path.isfile(self._folder / maps_path(name))  # noqa: PTH113 (never raises)

    def _load(self, name: str) -> Bytes:
        path = self._folder / maps_path(name)
        with suppress(TambourError):
            return texels_file.read(path, atlas.SHAPE)
        stitch = CLOTHS.get(name) or STITCHES[name]
        layer = atlas.pack(bake(stitch), anchored=stitch.habit.kind in {"whole", "knitted"}, cloth=name in CLOTHS)
        with suppress(TambourError):
            write_whole(path, texels_file.encode(layer))
        return layer
