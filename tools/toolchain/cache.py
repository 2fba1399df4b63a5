"""The folder of installed tools, shared by all checkouts. An entry in it is whole or absent."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path


def entry(name: str, *recipe: object) -> Path:
    """Where the thing made from `recipe` belongs. A new recipe gives a new place, so nothing goes stale."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    digest = hashlib.sha256(repr(recipe).encode()).hexdigest()[:8]
    return Path(caches).absolute() / "tambour-tools" / f"{name}-{digest}"


@contextlib.contextmanager
def building(place: Path) -> Iterator[Path]:
    """Give an empty folder to fill, which moves to `place` if all goes well."""
    place.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=place.parent) as scratch:
        folder = Path(scratch) / place.name
        folder.mkdir()
        yield folder
        try:
            folder.rename(place)
        except OSError:
            if not place.exists():  # else another run was first, which is as good
                raise
