"""Writing a file whole or not at all, and telling whether one has changed."""

import errno
import hashlib
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..problems import TambourError

PARTIAL = re.compile(r"\.[0-9a-f]{32}\.partial")  # the name of a file that is being written
_DIGEST = 32  # hexadecimal digits
_MENDS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "Free some space on that disk"),
    errno.ENAMETOOLONG: "Use a shorter name",
    errno.EISDIR: "A folder has that name: move it, or choose another name",
}


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write beside the target. It is then renamed, so a failure or a kill leaves the old file as it was."""
    partial = path.parent / f".{uuid.uuid4().hex}.partial"
    try:
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield partial
            partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """What the system refuses in this block becomes an error about that path."""
    try:
        yield
    except OSError as error:
        in_the_way = isinstance(error, FileExistsError | NotADirectoryError)
        raise TambourError(
            f"Cannot write {path}: {'a file stands where its folder should be' if in_the_way else error.strerror}",
            _MENDS.get(error.errno or 0, "Choose a folder that you may write to"),
        ) from error


def digest_of(path: Path) -> str:
    """Empty for anything but a file that can be read."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:_DIGEST]
    return ""
