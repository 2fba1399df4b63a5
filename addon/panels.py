"""The sidebar tab."""

import textwrap
from typing import Any

from bpy.types import Context, Panel, UILayout, UIList

from ..pipeline.problems import Problem, counted
from . import stored
from .preview import live

_CHARACTER_WIDTH = 6.3  # pixels at a UI scale of 1
_PANEL_INSET = 75  # pixels of the sidebar that hold no text


class _Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Tambour"


class _ForArtwork(_Sidebar):
    bl_parent_id = "TAMBOUR_PT_artwork"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return stored.settings_of(context.object) is not None


class TAMBOUR_PT_artwork(_Sidebar, Panel):
    bl_label = "Artwork"

    def draw(self, context: Context) -> None:
        layout = self.layout
        settings = stored.settings_of(context.object)
        if settings is None:
            column = layout.column()
            column.operator("tambour.add_artwork", text="New Artwork", icon="ADD")
            column.operator("tambour.add_from_bitmap", text="From Bitmap...", icon="IMAGE_DATA")
            column.operator("tambour.convert_grid", text="Convert Grid", icon="MESH_GRID")
            return
        layout.prop(stored.scene_settings(context.scene), "show_preview")
        artwork = _live(context)
        column = layout.column(align=True)
        _figure(column, "Cells", f"{settings.columns} x {settings.rows}")
        _figure(column, "Subdivisions", str(settings.subdivisions))
        if artwork.built:
            _figure(column, "Threads", f"{len(artwork.built.hoop.threads):,}")
            _figure(column, "Regions", f"{len(artwork.built.hoop.regions) - 1:,}")
        if artwork.error:
            _problem(layout, context, artwork.error, "ERROR", alert=True)
        elif artwork.built and artwork.built.warnings:
            for warning in artwork.built.warnings:
                _problem(layout, context, warning, "INFO", alert=False)
        else:
            layout.label(text="No problems", icon="CHECKMARK")


class TAMBOUR_UL_threads(UIList):
    def draw_item(self, context: Context, layout: UILayout, settings: Any, thread: Any, *_: Any) -> None:
        swatch = layout.row()
        swatch.ui_units_x = 1.5
        if settings.follows_bitmap:
            swatch.template_node_socket(color=(*thread.color, 1))  # the bitmap owns the colours
        else:
            swatch.prop(thread, "color", text="")
        layout.prop(thread, "name", text="", emboss=False)


class TAMBOUR_PT_threads(_ForArtwork, Panel):
    bl_label = "Threads"

    def draw(self, context: Context) -> None:
        layout, settings = _split(self.layout), context.object.data.tambour
        if settings.threads:
            layout.template_list("TAMBOUR_UL_threads", "", settings, "threads", settings, "active_thread", rows=4)
        built = _live(context).built
        if built and (new := len(built.hoop.threads) - len(settings.threads)):
            _paragraph(layout, context, f"The bitmap adds {counted(new, 'thread')}. Stop following to edit them.")
        elif not settings.threads:
            _paragraph(layout, context, "None yet. Follow a bitmap and paint it.")
        if 0 <= settings.active_thread < len(settings.threads):
            column = layout.column()
            for name in ("stitch", "roughness", "metallic"):
                column.prop(settings.threads[settings.active_thread], name)


class TAMBOUR_PT_bitmap(_ForArtwork, Panel):
    bl_label = "Bitmap"

    def draw(self, context: Context) -> None:
        layout, settings = self.layout, context.object.data.tambour
        if not settings.follows_bitmap:
            layout.operator("tambour.follow_bitmap", icon="LINKED")
            return
        layout.template_ID(settings, "bitmap", open="image.open")
        if settings.bitmap and settings.bitmap.packed_file and settings.bitmap.filepath:
            _paragraph(layout, context, "Packed into the .blend: changes to its file do not show until it is unpacked.")
        layout.operator("tambour.stop_following", icon="UNLINKED")


class TAMBOUR_PT_cloth(_ForArtwork, Panel):
    bl_label = "Cloth"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout, settings = _split(self.layout), context.object.data.tambour
        layout.prop(settings, "cloth")
        layout.prop(settings, "cloth_color")


class TAMBOUR_PT_export(_ForArtwork, Panel):
    bl_label = "Export"

    def draw(self, context: Context) -> None:
        layout = _split(self.layout)
        layout.prop(context.object.data.tambour, "level_name", text="Name", placeholder="Automatic")
        layout.operator("tambour.export", text="Export Level...", icon="EXPORT").active_only = True


def _live(context: Context) -> live.Live:
    return live.current(context.object, context.view_layer.depsgraph)


def _split(layout: UILayout) -> UILayout:
    layout.use_property_split = True
    layout.use_property_decorate = False
    return layout


def _figure(layout: UILayout, label: str, value: str) -> None:
    row = layout.split(factor=0.5)
    name = row.row()
    name.alignment = "RIGHT"
    name.label(text=label)
    row.label(text=value, translate=False)


def _problem(layout: UILayout, context: Context, problem: Problem, icon: str, *, alert: bool) -> None:
    box = layout.box()
    heading = box.row()
    heading.alert = alert
    heading.label(text="Cannot be exported" if alert else "Warning", icon=icon)
    _paragraph(box, context, str(problem))


def _paragraph(layout: UILayout, context: Context, text: str) -> None:
    """Labels do not wrap by themselves."""
    pixels = context.region.width / context.preferences.system.ui_scale - _PANEL_INSET
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line in textwrap.wrap(text, max(int(pixels / _CHARACTER_WIDTH), 10)):
        column.label(text=line, translate=False)


CLASSES = (
    TAMBOUR_UL_threads,
    TAMBOUR_PT_artwork,
    TAMBOUR_PT_threads,
    TAMBOUR_PT_bitmap,
    TAMBOUR_PT_cloth,
    TAMBOUR_PT_export,
)
