"""Turning the extension on and off. Each step that `register` takes leaves its own undoing on one stack."""

from contextlib import ExitStack

import bpy
from bpy.app.handlers import persistent
from bpy.props import PointerProperty
from bpy.types import SpaceView3D

from . import following, properties, undo, workspace
from .commands.main import main
from .operators import add, bitmap, canvas, export, paint, palettes, shape, style, threads, view
from .preview import live, viewport
from .stitches import registration as stitches
from .ui import artwork_panels, look_panels, menus, paint_panels, shape_panels, tools

_POLL_SECONDS = 0.25
_BUSY_SECONDS = 0.03  # long enough for a redraw
_CLASSES = (
    *properties.CLASSES,
    workspace.TAMBOUR_PG_workspace,
    *add.CLASSES,
    *bitmap.CLASSES,
    *canvas.CLASSES,
    *export.CLASSES,
    *paint.CLASSES,
    *palettes.CLASSES,
    *shape.CLASSES,
    *style.CLASSES,
    *threads.CLASSES,
    *view.CLASSES,
    *artwork_panels.CLASSES,
    *paint_panels.CLASSES,
    *shape_panels.CLASSES,
    *look_panels.CLASSES,
)
_POINTERS = (*properties.POINTERS, (bpy.types.WorkSpace, workspace.TAMBOUR_PG_workspace))
_HANDLERS = (
    ("depsgraph_update_post", lambda _scene, depsgraph: viewport.notice_updates(depsgraph)),
    *((name, lambda *_: live.notice_everything()) for name in ("frame_change_post", "undo_post", "redo_post")),
    *(
        (name, lambda *_: undo.notice_other_work())
        for name in ("depsgraph_update_post", "undo_post", "redo_post", "load_post")
    ),
    ("load_pre", lambda *_: live.forget()),
    ("save_pre", lambda *_: following.pack_unsaved_paint()),
    *((name, lambda *_: following.unpack_after_saving()) for name in ("save_post", "save_post_fail")),
)
_DRAW_HANDLERS = {"POST_VIEW": viewport.draw_embroidery, "POST_PIXEL": viewport.draw_notices}

_undo = ExitStack()


def register() -> None:
    for cls in _CLASSES:
        bpy.utils.register_class(cls)
        _undo.callback(bpy.utils.unregister_class, cls)
    for owner, group in _POINTERS:
        owner.tambour = PointerProperty(type=group)
        _undo.callback(delattr, owner, "tambour")
    stitches.register(_undo)
    for menu, entry in menus.ENTRIES:
        menu.append(entry)
        _undo.callback(menu.remove, entry)
    for name, handler in _HANDLERS:
        handlers = getattr(bpy.app.handlers, name)
        handlers.append(persistent(handler))
        _undo.callback(handlers.remove, handler)
    _undo.callback(bpy.utils.unregister_cli_command, bpy.utils.register_cli_command("tambour", main))
    _undo.callback(live.forget)
    if not bpy.app.background:
        _start_preview()
        tools.register(_undo)


def unregister() -> None:
    _undo.close()


def _start_preview() -> None:
    _undo.callback(viewport.redraw)
    for stage, draw in _DRAW_HANDLERS.items():
        _undo.callback(
            SpaceView3D.draw_handler_remove, SpaceView3D.draw_handler_add(draw, (), "WINDOW", stage), "WINDOW"
        )
    bpy.app.timers.register(viewport.redraw)
    bpy.app.timers.register(_poll, first_interval=_POLL_SECONDS, persistent=True)
    _undo.callback(bpy.app.timers.unregister, _poll)


def _poll() -> float:
    following.reload_changed_files()
    tools.refresh_hints()
    baked = live.bake_one()
    if live.poll() or baked:
        viewport.redraw()
    return _BUSY_SECONDS if baked else _POLL_SECONDS
