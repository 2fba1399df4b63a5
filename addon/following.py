"""Looking after followed bitmaps: noticing that a file has changed, and keeping paint that is not saved yet."""

import bpy
from bpy.types import Image

from . import stored
from .reading.bitmap import file_of

_stamps: dict[int, tuple[int, int] | None] = {}  # by the image's session_uid: its file's time and size


def followed_images() -> set[Image]:
    artworks = filter(None, map(stored.settings_of, bpy.data.objects))
    return {settings.bitmap for settings in artworks if settings.follows_bitmap and settings.bitmap}


def reload_changed_files() -> None:
    """Reloading would throw away unsaved paint, so a painted image waits until it is saved."""
    for image in followed_images():
        if image.source == "FILE" and not image.packed_file and not image.is_dirty:
            stamp = _stamp(image)
            if _stamps.setdefault(image.session_uid, stamp) != stamp:
                _stamps[image.session_uid] = stamp
                image.reload()


def _stamp(image: Image) -> tuple[int, int] | None:
    try:
        status = file_of(image).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def pack_unsaved_paint() -> None:
    """Saving a .blend drops paint on an image without a word. Packing keeps it and leaves the artist's file alone."""
    for image in followed_images():
        if image.is_dirty and not image.library:
            image.pack()
