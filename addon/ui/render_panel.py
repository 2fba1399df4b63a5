"""The panel about real threads and baked maps."""

from bpy.types import Context, UILayout

from .. import stored
from ..operators.rendering import EEVEE_NEEDS_MESH
from ..rendering import placing
from .widgets import ArtworkPanel, paragraph


class TAMBOUR_PT_render(ArtworkPanel):
    bl_label = "Render"
    bl_order = 13
    bl_options = {"DEFAULT_CLOSED"}

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        threads = placing.threads_of(context.object)
        row = layout.row(align=True)
        row.operator("tambour.build_threads", text="Build Again" if threads else "Build Threads", icon="CURVES_DATA")
        row.operator("tambour.remove_threads", text="", icon="TRASH")
        if collection := placing.collection_of(threads):
            layout.prop(collection, "hide_viewport", text="Show in Viewport", invert_checkbox=True, toggle=0)
        if any(obj.type == "CURVES" for obj in threads) and not placing.draws_curves(context.scene):
            paragraph(layout.box(), context, EEVEE_NEEDS_MESH)
        layout.operator("tambour.bake_maps", text="Bake Maps...", icon="TEXTURE")


CLASSES = (TAMBOUR_PT_render,)
