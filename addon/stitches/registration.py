"""What making stitches adds to Blender, after the properties."""

from contextlib import ExitStack

import bpy
from bpy.app.handlers import persistent
from bpy.props import IntProperty
from bpy.types import SpaceView3D, WindowManager

from ..levels import stitch_cache
from ..operators import stitch_files, stitches
from ..preview import live, viewport
from ..ui import stitch_panels
from . import active, beside, library, shelf, thumbnails, visit

_LOOK_SECONDS = 0.5  # between looks at the thumbnails: settings that hold still for this long have come to rest
_BUSY_SECONDS = 0.1
_CLASSES = (*stitches.CLASSES, *stitch_files.CLASSES, *stitch_panels.CLASSES)
_HANDLERS = {
    "save_pre": lambda *_: library.keep(shelf.stitches()),
    "blend_import_post": lambda imported, *_: library.keep(item.id for item in imported.import_items),
    "load_pre": lambda *_: thumbnails.forget(),
    "load_post": lambda *_: visit.start_afresh(bpy.context),
    "undo_post": lambda *_: visit.follow_scene(bpy.context),
    "redo_post": lambda *_: visit.follow_scene(bpy.context),
}


def register(undo: ExitStack) -> None:
    """Each step leaves its own undoing on the stack."""
    thumbnails.start()
    undo.callback(thumbnails.stop)
    for cls in _CLASSES:
        bpy.utils.register_class(cls)
        undo.callback(bpy.utils.unregister_class, cls)
    WindowManager.tambour_stitch = IntProperty(  # type: ignore[attr-defined]
        name="Stitch", description="The stitch whose settings are shown", get=active.get_index, set=active.set_index
    )
    undo.callback(delattr, WindowManager, "tambour_stitch")
    for menu, entry in stitch_panels.ENTRIES:
        menu.append(entry)
        undo.callback(menu.remove, entry)
    for name, handler in _HANDLERS.items():
        handlers = getattr(bpy.app.handlers, name)
        handlers.append(persistent(handler))
        undo.callback(handlers.remove, handler)
    shelf.LISTENERS.append(_show_change)
    undo.callback(shelf.LISTENERS.remove, _show_change)
    if not bpy.app.background:
        drawing = SpaceView3D.draw_handler_add(beside.draw, (), "WINDOW", "POST_VIEW")
        undo.callback(SpaceView3D.draw_handler_remove, drawing, "WINDOW")
        bpy.app.timers.register(_make_thumbnails, first_interval=_LOOK_SECONDS, persistent=True)
        undo.callback(bpy.app.timers.unregister, _make_thumbnails)


def _show_change() -> None:
    live.notice_everything()
    viewport.redraw()


def _make_thumbnails() -> float:
    """A bake would hold up a stroke or a drag, so it waits for their end."""
    if any(window.modal_operators for window in bpy.context.window_manager.windows):
        return _LOOK_SECONDS
    if not thumbnails.make_one(stitch_cache()):
        return _LOOK_SECONDS
    viewport.redraw()
    return _BUSY_SECONDS
