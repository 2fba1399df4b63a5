"""What each level of an export was made from. It goes by content and not by dates, which a fresh checkout changes."""

import functools
import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...pipeline.formats.files import digest_of, write_whole
from .messages import Level, Result
from .sources import Source

_PACKAGE = Path(__file__).parents[2]
_SOURCES = ("addon/**/*.py", "addon/**/*.glsl", "pipeline/**/*.py", "pipeline/**/*.glsl")


@dataclass(frozen=True)
class Entry:
    """Of one .blend file."""

    blend: str  # from the export's folder
    digest: str  # of the file as it was built
    recipe: str  # empty if it must be built again
    result: Result


def recipe_of(*settings: object) -> str:
    """A hash of Tambour's own code, and of whatever else decides a level besides its files."""
    code = (digest_of(path) for pattern in _SOURCES for path in sorted(_PACKAGE.glob(pattern)))
    return hashlib.sha256(repr((*code, *settings)).encode()).hexdigest()[:16]


class Ledger:
    """One that is missing, damaged or from another Tambour only costs a rebuild."""

    def __init__(self, path: Path, out: Path, recipe: str) -> None:
        self._path, self._out, self._recipe = path, out, recipe
        self._digest_of_shared = functools.cache(digest_of)  # maps and libraries, which many levels name
        self.entries: dict[str, Entry] = {}
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            entries = json.loads(path.read_bytes()).items()
            self.entries = {key: Entry(**entry | {"result": Result.parse(entry["result"])}) for key, entry in entries}
        self._owners = {level.path: key for key, entry in self.entries.items() for level in entry.result.levels}

    def unchanged(self, source: Source, digest: str) -> Result | None:
        """What the file gave last time, if it would give that again and all of it is still there."""
        entry = self.entries.get(source.key)
        if entry is None or (entry.digest, entry.recipe) != (digest, self._recipe):
            return None
        home = source.blend.parent.resolve() if entry.result.inputs else Path()
        files = [(Path(os.path.normpath(home / name)), each) for name, each in entry.result.inputs.items()]
        files += [(self._out / name, each) for level in entry.result.levels for name, each in level.files.items()]
        return entry.result if all(self._digest_of_shared(path) == each for path, each in files) else None

    def record(self, source: Source, digest: str, result: Result) -> None:
        """Its levels' paths pass to it from whichever file had them."""
        for level in result.levels:
            if (key := self._owners.get(level.path, source.key)) != source.key and (former := self.entries.get(key)):
                kept = tuple(each for each in former.result.levels if each.path != level.path)
                if kept != former.result.levels:
                    self.entries[key] = replace(former, recipe="", result=replace(former.result, levels=kept))
            self._owners[level.path] = source.key
        if result.failed:
            self.entries[source.key] = Entry(self._way_to(source.blend), digest, "", Result(result.levels))
        else:
            self.entries[source.key] = Entry(self._way_to(source.blend), digest, self._recipe, result)

    def blend_of(self, entry: Entry) -> Path:
        return Path(os.path.normpath(self._real_out / entry.blend))

    def levels(self) -> Iterator[Level]:
        return (level for entry in self.entries.values() for level in entry.result.levels)

    def save(self) -> None:
        text = json.dumps(self.entries, default=vars, sort_keys=True, separators=(",", ":"))
        write_whole(self._path, text.encode())

    @functools.cached_property
    def _real_out(self) -> Path:
        return self._out.resolve()

    def _way_to(self, blend: Path) -> str:
        real = blend.parent.resolve() / blend.name
        with suppress(ValueError):  # on another drive
            return Path(os.path.relpath(real, self._real_out)).as_posix()
        return str(real)
