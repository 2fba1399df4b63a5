"""The icons of stitches. Those of the built-in ones are files, and an artist's are shaded between redraws."""

from pathlib import Path
from typing import Any

import bpy
import bpy.utils.previews
from bpy.types import Texture

from ...pipeline.arrays import Bytes
from ...pipeline.artwork import OwnStitch
from ...pipeline.problems import TambourError
from ...pipeline.stitches.cache import StitchCache
from ...pipeline.stitches.catalogue import CLOTHS
from ...pipeline.stitches.own import cloth_measures, stitch_from
from ...pipeline.stitches.thumbnail import SIDE, thumbnail
from . import shelf

FOLDER = Path(__file__).parent / "icons"  # made by tools/make_thumbnails.py
_OWN_DYE, _PLAIN_CLOTH = 0x3F8F94, 0xDED3BE
_SMALL = 32  # pixels: the side of an icon in a list

_previews: list[Any] = []  # the one collection, while the add-on is on
_wanted: dict[int, OwnStitch | None] = {}  # by session_uid: what a menu has shown, as it was at the last look
_shown: dict[int, OwnStitch] = {}
_made: dict[int, str] = {}  # and the key of its preview


def start() -> None:
    _previews.append(bpy.utils.previews.new())


def stop() -> None:
    forget()
    bpy.utils.previews.remove(_previews.pop())


def forget() -> None:
    for key in _made.values():
        del _previews[0][key]
    for table in (_wanted, _shown, _made):
        table.clear()


def of_built_in(name: str) -> int:
    if not _previews:
        return 0
    if name not in _previews[0]:
        # Asking for the size reads the file now. Left to Blender, a menu would open with empty frames.
        tuple(_previews[0].load(name, str(FOLDER / f"{name}.png"), "IMAGE").image_size)
    return int(_previews[0][name].icon_id)


def of_own(texture: Texture) -> int:
    """Until `make_one` gets to it, that of the stitch it started from."""
    _wanted.setdefault(texture.session_uid, None)
    if key := _made.get(texture.session_uid):
        return int(_previews[0][key].icon_id)
    base = shelf.settings_of(texture).base_name
    return of_built_in(base if (FOLDER / f"{base}.png").is_file() else "blank")


def make_one(cache: StitchCache) -> bool:
    """Shade one that is out of date, if any. One that needs baking waits until its settings have come to rest."""
    for texture in shelf.stitches():
        uid = texture.session_uid
        if uid not in _wanted or (own := shelf.read(texture)) == _shown.get(uid):
            continue
        resting, _wanted[uid] = _wanted[uid] == own, own
        try:
            pixels = _shaded(own, cache, bake=resting)
        except TambourError:  # the panel and the artwork say what is wrong
            pixels, resting = None, True
        if resting or pixels is not None:
            _shown[uid] = own
        if pixels is not None:
            _show(uid, pixels)
            return True
    return False


def _shaded(own: OwnStitch, cache: StitchCache, *, bake: bool) -> Bytes | None:
    cloth = own.source == "draft" or own.base in CLOTHS
    stitch = stitch_from(own, cloth=cloth)
    if own.unbaked or not (bake or cache.is_baked(stitch)):
        return None
    dyed = cloth and cloth_measures(stitch, own).dyes is not None
    return thumbnail(cache.layer(stitch), _PLAIN_CLOTH if cloth else _OWN_DYE, cloth=cloth, dyed=dyed)


def _show(uid: int, pixels: Bytes) -> None:
    key = _made.setdefault(uid, f"own {uid}")
    preview = _previews[0][key] if key in _previews[0] else _previews[0].new(key)
    premultiplied = pixels / 255
    premultiplied[..., :3] *= premultiplied[..., 3:]
    small = premultiplied.reshape(_SMALL, SIDE // _SMALL, _SMALL, SIDE // _SMALL, 4).mean(axis=(1, 3))
    preview.image_size, preview.icon_size = (SIDE, SIDE), (_SMALL, _SMALL)
    preview.image_pixels_float, preview.icon_pixels_float = premultiplied.ravel().tolist(), small.ravel().tolist()
