"""Baked stitches, kept on disk under names that hold a hash of what they were made from."""

import functools
import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import cast

from ..arrays import Bytes
from ..formats import texels_file
from ..formats.files import write_whole
from ..hoop import UsedStitch
from ..problems import TambourError
from . import atlas, baking
from .stitch import Stitch

_IN_MEMORY = 80  # layers of 3.8 MB: more than one level may use
_OWN_ON_DISK = 300  # layers of about 2 MB: every setting that an artist tries leaves one


def maps_path(stitch: Stitch) -> str:
    """Where a stitch's maps lie, in the cache and in an export alike."""
    if not stitch.is_own:
        return f"maps/{stitch.name}-{_source_hash()}.texels"
    return f"maps/own-{hashlib.sha256((_source_hash() + stitch.fingerprint).encode()).hexdigest()[:16]}.texels"


@functools.cache
def _source_hash() -> str:
    """The built-in stitches are made from the code in this folder and nothing else."""
    sources = (path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:12]


class StitchCache:
    """A stitch is baked when it is first asked for. A folder that cannot be written only costs time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._layers: dict[str, Bytes] = {}  # by path, the last used last

    def layer(self, stitch: Stitch) -> Bytes:
        """The stitch's layer of the texture array."""
        path = maps_path(stitch)
        self._layers[path] = self._layers.pop(path) if path in self._layers else self._load(stitch)
        if len(self._layers) > _IN_MEMORY:
            del self._layers[next(iter(self._layers))]
        return self._layers[path]

    def layer_of(self, used: UsedStitch) -> Bytes:
        """The same for a stitch of a level that was built here."""
        return self.layer(cast("Stitch", used.source))

    def is_baked(self, stitch: Stitch) -> bool:
        """Whether `layer` will be quick."""
        path = maps_path(stitch)
        return path in self._layers or os.path.isfile(self._folder / path)  # noqa: PTH113 (never raises)

    def _load(self, stitch: Stitch) -> Bytes:
        path = self._folder / maps_path(stitch)
        with suppress(TambourError):
            return texels_file.read(path, atlas.SHAPE)
        layer = baking.layer_of(stitch)
        with suppress(TambourError, OSError):
            write_whole(path, texels_file.encode(layer))
            for old in sorted(path.parent.glob("own-*.texels"), key=os.path.getmtime)[:-_OWN_ON_DISK]:
                old.unlink()
        return layer
