"""Writing a file whole or not at all."""

import errno
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..problems import TambourError

_MENDS = {
    errno.ENOSPC: "Free some space on that disk",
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
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    except OSError as error:
        cause = "a file stands where its folder should be" if isinstance(error, FileExistsError) else error.strerror
        raise TambourError(
            f"Cannot write {path}: {cause}", _MENDS.get(error.errno or 0, "Choose a folder that you may write to")
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
