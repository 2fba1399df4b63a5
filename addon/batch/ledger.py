"""What each level of an export was made from. It goes by content and not by dates, which a fresh checkout changes."""

import functools
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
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
    name: str  # as in Source
    digest: str  # of the file as it was built
    recipe: str  # empty if it must be built again
    result: Result


Key = tuple[str, str]  # an entry's blend and name


def recipe_of(*settings: object) -> str:
    """A hash of Tambour's own code, and of whatever else decides a level besides its files."""
    code = (digest_of(path) for pattern in _SOURCES for path in sorted(_PACKAGE.glob(pattern)))
    return hashlib.sha256(repr((*code, *settings)).encode()).hexdigest()[:16]


class Ledger:
    """One that is missing, damaged or from another Tambour only costs a rebuild."""

    def __init__(self, path: Path, out: Path, recipe: str) -> None:
        self._path, self._out, self._recipe = path, out.resolve(), recipe
        self._digest_of_shared = functools.cache(digest_of)  # maps and libraries, which many levels name
        self._real = functools.cache(Path.resolve)
        self.entries: dict[Key, Entry] = {}
        with suppress(OSError, ValueError, TypeError, LookupError):
            seal, text = path.read_bytes().split(b"\n", 1)
            for each in json.loads(text) if seal == _seal(text) else ():
                self.entries[each["blend"], each["name"]] = Entry(**each | {"result": Result.parse(each["result"])})
        self._owners = {level.path: key for key, entry in self.entries.items() for level in entry.result.levels}

    def key_of(self, source: Source) -> Key:
        real = self._real(source.blend.parent) / source.blend.name
        with suppress(ValueError):  # on another drive
            return Path(os.path.relpath(real, self._out)).as_posix(), source.name
        return str(real), source.name

    def blend_of(self, key: Key) -> Path:
        return Path(os.path.normpath(self._out / key[0]))

    def owner_of(self, path: str) -> Key | None:
        return key if (key := self._owners.get(path)) in self.entries else None

    def follow(self, digests: Mapping[Source, str]) -> None:
        """A source takes over the entry of a namesake that was moved or copied to it. Files that are gone go."""
        keys = {self.key_of(source): source for source in digests}
        newcomers = {source.name: key for key, source in keys.items() if key not in self.entries}
        for key in sorted(self.entries.keys() - keys.keys()):
            entry, gone = self.entries[key], not os.path.lexists(self.blend_of(key))
            if (heir := newcomers.get(entry.name)) and (gone or entry.digest == digests[keys[heir]]):
                del newcomers[entry.name], self.entries[key]
                self._put(heir, replace(entry, blend=heir[0]))
            elif gone or not entry.result.levels:
                del self.entries[key]

    def unchanged(self, source: Source, digest: str) -> Result | None:
        """What the file gave last time, if it would give that again and all of it is still there."""
        entry = self.entries.get(self.key_of(source))
        if entry is None or (entry.digest, entry.recipe) != (digest, self._recipe):
            return None
        home = self._real(source.blend.parent)
        files = [(Path(os.path.normpath(home / name)), each) for name, each in entry.result.inputs.items()]
        files += [(self._out / name, each) for level in entry.result.levels for name, each in level.files.items()]
        return entry.result if all(self._digest_of_shared(path) == each for path, each in files) else None

    def record(self, source: Source, digest: str, result: Result) -> None:
        """An empty digest stands for a file whose content is not known."""
        key, recipe = self.key_of(source), "" if result.failed or not digest else self._recipe
        self._put(key, Entry(*key, digest, recipe, result if recipe else Result(result.levels)))

    def _put(self, key: Key, entry: Entry) -> None:
        """Its levels' paths pass to it from whichever file had them."""
        for level in entry.result.levels:
            if (owner := self.owner_of(level.path)) and owner != key:
                former = self.entries[owner]
                kept = tuple(each for each in former.result.levels if each.path != level.path)
                if kept != former.result.levels:
                    self.entries[owner] = replace(former, recipe="", result=Result(kept))
            self._owners[level.path] = key
        self.entries[key] = entry

    def levels(self) -> Iterator[Level]:
        """Those whose files are there."""
        levels = (level for entry in self.entries.values() for level in entry.result.levels)
        return (level for level in levels if os.path.isfile(self._out / level.path))  # noqa: PTH113 (never raises)

    def save(self) -> None:
        entries = [self.entries[key] for key in sorted(self.entries)]
        text = json.dumps(entries, default=vars, sort_keys=True, separators=(",", ":")).encode()
        write_whole(self._path, _seal(text) + b"\n" + text)


def _seal(text: bytes) -> bytes:
    return hashlib.sha256(text).hexdigest().encode()
