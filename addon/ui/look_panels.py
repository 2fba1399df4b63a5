"""The panels about how an artwork looks: its threads, a region's style, the cloth and the light."""

from typing import Any

from bpy.types import Context, Menu, UILayout, UIList

from ...pipeline.problems import counted
from .. import stored, styling
from ..operators.style import BUILT_IN_PROBE, WORLD_PROBE
from ..preview import live
from .widgets import ArtworkPanel, labelled, paragraph, variation


class TAMBOUR_UL_threads(UIList):
    def draw_item(
        self, context: Context, layout: UILayout, settings: Any, thread: Any, icon: int, owner: Any, active: str
    ) -> None:
        swatch = layout.row()
        swatch.ui_units_x = 1.5
        swatch.enabled = not settings.follows_bitmap  # colours have one owner at a time
        swatch.prop(thread, "color", text="")
        layout.prop(thread, "name", text="", emboss=False)


class _LookPanel(ArtworkPanel):
    bl_order = 2


class TAMBOUR_PT_threads(_LookPanel):
    bl_label = "Threads"

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        row = layout.row()
        row.template_list("TAMBOUR_UL_threads", "", settings, "threads", settings, "active_thread", rows=4)
        row.operator("tambour.add_thread", text="", icon="ADD")
        built = live.current(context.object, context.view_layer.depsgraph).built
        if built and (new := len(built.hoop.threads) - len(settings.threads)):
            paragraph(layout, context, f"The bitmap adds {counted(new, 'thread')}. Stop following to edit them.")
        if 0 <= settings.active_thread < len(settings.threads):
            thread = settings.threads[settings.active_thread]
            layout.prop(thread, "stitch")
            labelled(layout, "Finish").operator_menu_enum("tambour.set_finish", "finish", text="Presets")
            column = layout.column(align=True)
            column.prop(thread, "roughness")
            column.prop(thread, "metallic")
            variation(layout, "TAMBOUR_thread_variation", thread.variation)


class TAMBOUR_PT_region(_LookPanel):
    bl_label = "Region"

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        layout.operator("tambour.style_region", icon="EYEDROPPER")
        if 0 <= settings.active_style < len(settings.styles):
            style, column = settings.styles[settings.active_style], layout.column()
            for name in (
                "stitch",
                "flow",
                *(["centre"] if style.flow == "FAN" else []),
                "angle",
                "scale",
                "padding",
                "blend",
            ):
                column.prop(style, name)
            layout.operator("tambour.drop_style", icon="LOOP_BACK")


class TAMBOUR_PT_cloth(_LookPanel):
    bl_label = "Cloth"
    bl_options = {"DEFAULT_CLOSED"}

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        labelled(layout, "Cloth").operator_menu_enum("tambour.set_cloth", "cloth", text="Presets")
        layout.prop(settings.cloth, "weave")
        layout.prop(settings.cloth, "color")
        layout.prop(settings, "wooden_hoop")
        if body := variation(layout, "TAMBOUR_cloth_variation", settings.cloth.variation):
            body.prop(settings.cloth, "varied")


class TAMBOUR_MT_probes(Menu):
    """The surroundings that give soft light and reflections"""

    bl_label = "Light Probe"

    def draw(self, context: Context) -> None:
        for name in (BUILT_IN_PROBE, WORLD_PROBE, *styling.studio_lights()):
            self.layout.operator("tambour.set_probe", text=name).probe = name
            if name == WORLD_PROBE:
                self.layout.separator()


class TAMBOUR_PT_light(_LookPanel):
    bl_label = "Light"
    bl_options = {"DEFAULT_CLOSED"}

    def draw_settings(self, context: Context, layout: UILayout, settings: stored.Settings) -> None:
        column = layout.column(align=True)
        column.prop(settings.light, "azimuth")
        column.prop(settings.light, "elevation")
        labelled(layout, "Probe").menu("TAMBOUR_MT_probes", text=settings.light.probe_name or BUILT_IN_PROBE)


CLASSES = (
    TAMBOUR_UL_threads,
    TAMBOUR_MT_probes,
    TAMBOUR_PT_threads,
    TAMBOUR_PT_region,
    TAMBOUR_PT_cloth,
    TAMBOUR_PT_light,
)
