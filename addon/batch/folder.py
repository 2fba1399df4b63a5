"""The folder of an export, which one run has to itself."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ...pipeline.formats.files import PARTIAL, writing
from ...pipeline.formats.levels import spelling_of

OWN = ".tambour"  # the folder within it that only Tambour needs
_LOOKING = 0.2  # seconds between two tries of the lock


class Folder:
    def __init__(self, root: Path) -> None:
        self.root, self.ledger, self.staging = root, root / OWN / "ledger", root / OWN / "staging"

    @contextmanager
    def held(self, while_waiting: Callable[[], object]) -> Iterator[None]:
        """The system frees the lock however its holder ends."""
        with writing(self.root):
            self.staging.parent.mkdir(parents=True, exist_ok=True)
            lock = (self.staging.parent / "lock").open("ab")
        with lock:
            while not _take(lock):
                while_waiting()
                time.sleep(_LOOKING)
            shutil.rmtree(self.staging, ignore_errors=True)
            with writing(self.root):
                self.staging.mkdir(exist_ok=True)
            try:
                yield
            finally:
                shutil.rmtree(self.staging, ignore_errors=True)

    def sweep(self, known: Collection[str]) -> list[Path]:
        """Deletes what a killed writer left half done, and gives the levels that are not `known`."""
        unknown, by_letters = [], {spelling_of(name): name for name in known}
        for folder, subfolders, names in os.walk(self.root):
            here = Path(folder)
            if here != self.root and OWN in subfolders:  # another export
                subfolders.clear()
                continue
            for name in names:
                if PARTIAL.fullmatch(name):
                    with suppress(OSError):
                        (here / name).unlink()
                elif (
                    name.endswith(".hoop") and (within := (here / name).relative_to(self.root).as_posix()) not in known
                ):
                    alike = by_letters.get(spelling_of(within))
                    if not (alike and _is_one_file(here / name, self.root / alike)):  # on a disk that ignores case
                        unknown.append(here / name)
        return sorted(unknown)


def _is_one_file(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


def _take(lock: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # some network disks have no locks, and each file is still written whole
        return not isinstance(error, BlockingIOError | PermissionError)
    return True
