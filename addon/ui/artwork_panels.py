"""The panels about an artwork as a whole: its figures and problems, its bitmap, and its export."""

from bpy.types import Context, UILayout

from ...pipeline.problems import Problem
from .. import stored
from ..preview import live
from .widgets import ArtworkPanel, Sidebar, labelled, paragraph


class TAMBOUR_PT_artwork(Sidebar):
    bl_label = "Artwork"

    def draw(self, context: Context) -> None:
        layout = self.layout
        settings = stored.settings_of(context.object)
        if settings is None:
            column = layout.column()
            column.operator("tambour.add_from_bitmap", text="From Bitmap...", icon="IMAGE_DATA")
            column.operator("tambour.add_artwork", text="Blank Cloth", icon="MOD_CLOTH")
            column.operator("tambour.convert_grid", text="Convert Grid", icon="MESH_GRID")
            return
        artwork = live.current(context.object, context.view_layer.depsgraph)
        column = layout.column(align=True)
        labelled(column, "Cells").label(text=f"{settings.columns} x {settings.rows}")
        labelled(column, "Subdivisions").label(text=str(settings.subdivisions))
        if artwork.built:
            labelled(column, "Threads").label(text=f"{len(artwork.built.hoop.threads):,}")
            labelled(column, "Regions").label(text=f"{len(artwork.built.hoop.regions) - 1:,}")
        warnings = artwork.built.warnings if artwork.built else ()
        if artwork.error:
            _problem(layout, context, artwork.error, stops_export=True)
        elif artwork.built and not warnings:
            labelled(column, "Problems").label(text="None")
        for warning in warnings:
            _problem(layout, context, warning, stops_export=False)
        labelled(layout, "").prop(stored.scene_settings(context.scene), "show_preview")


def _problem(layout: UILayout, context: Context, problem: Problem, *, stops_export: bool) -> None:
    box = layout.box()
    heading = box.row()
    heading.alert = stops_export
    heading.label(text="Cannot Be Exported" if stops_export else "Warning", icon="ERROR")
    paragraph(box, context, str(problem))


class TAMBOUR_PT_bitmap(ArtworkPanel):
    bl_label = "Bitmap"
    bl_order = 1

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        if not settings.follows_bitmap:
            layout.operator("tambour.follow_bitmap", icon="LINKED")
            return
        layout.template_ID(settings, "bitmap", open="image.open")
        if settings.bitmap and settings.bitmap.packed_file and settings.bitmap.filepath:
            paragraph(layout, context, "Packed into the .blend: changes to its file do not show until it is unpacked.")
        layout.operator("tambour.stop_following", icon="UNLINKED")


class TAMBOUR_PT_export(ArtworkPanel):
    bl_label = "Export"
    bl_order = 3

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        layout.prop(settings, "level_name", placeholder="Automatic")
        layout.operator("tambour.export", text="Export Level...", icon="EXPORT").active_only = True


CLASSES = (TAMBOUR_PT_artwork, TAMBOUR_PT_bitmap, TAMBOUR_PT_export)
