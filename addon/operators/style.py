"""Styling regions, threads, the cloth and the light."""

import numpy as np
from bpy.props import EnumProperty, IntProperty, StringProperty
from bpy.types import Context, Event
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ...pipeline.grid.picking import cell_on_ray
from ...pipeline.presets import CLOTH_PRESETS, FINISHES
from ...pipeline.problems import TambourError
from .. import stored, styling
from ..preview import live
from .base import ArtworkOperator

BUILT_IN_PROBE = "Built-in"
WORLD_PROBE = "Scene World"


class TAMBOUR_OT_style_region(ArtworkOperator):
    """Click a region to give it a style of its own, or to edit the one that it has"""

    bl_idname = "tambour.style_region"
    bl_label = "Style a Region"
    bl_options = {"UNDO"}

    column: IntProperty(name="Column", description="Of a cell in the region, from 0 at the left")
    row: IntProperty(name="Row", description="Of a cell in the region, from 0 at the bottom")

    def invoke(self, context: Context, event: Event) -> set[str]:
        if context.area is None or context.area.type != "VIEW_3D":
            return self.execute(context)
        context.window.cursor_modal_set("EYEDROPPER")
        context.workspace.status_text_set("Click a stitched region. Esc cancels")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        if event.value != "PRESS" or event.type not in {"LEFTMOUSE", "RIGHTMOUSE", "ESC"}:
            navigating = event.type.startswith(("MIDDLEMOUSE", "WHEEL", "TRACKPAD", "NDOF"))
            return {"PASS_THROUGH"} if navigating else {"RUNNING_MODAL"}
        self.cancel(context)
        cell = _cell_under_mouse(context, event) if event.type == "LEFTMOUSE" else None
        if cell is None:
            return {"CANCELLED"}
        self.column, self.row = cell
        return self.execute(context)

    def cancel(self, context: Context) -> None:
        context.window.cursor_modal_restore()
        context.workspace.status_text_set(None)

    def change(self, context: Context, settings: stored.Settings) -> None:
        styling.give_own_style(settings, self.column, self.row)


def _cell_under_mouse(context: Context, event: Event) -> tuple[int, int] | None:
    artwork = live.current(context.object, context.view_layer.depsgraph)
    for region in context.area.regions:
        mouse = event.mouse_x - region.x, event.mouse_y - region.y
        if artwork.built and region.type == "WINDOW" and 0 <= mouse[0] < region.width and 0 <= mouse[1] < region.height:
            to_cells = np.linalg.inv(artwork.to_world)
            origin = to_cells @ np.append(np.array(region_2d_to_origin_3d(region, region.data, mouse)), 1)
            way = to_cells[:3, :3] @ np.array(region_2d_to_vector_3d(region, region.data, mouse))
            return cell_on_ray(artwork.built.hoop.lattice, artwork.built.hoop.offsets, origin[:3], way)
    return None


class TAMBOUR_OT_drop_style(ArtworkOperator):
    """Take this style away, so that the region is stitched as its thread and its shape suggest"""

    bl_idname = "tambour.drop_style"
    bl_label = "Reset to Automatic"

    def change(self, context: Context, settings: stored.Settings) -> None:
        styling.drop_active_style(settings)


class TAMBOUR_OT_add_thread(ArtworkOperator):
    """Add a thread, for a region to blend into"""

    bl_idname = "tambour.add_thread"
    bl_label = "Add Thread"

    def change(self, context: Context, settings: stored.Settings) -> None:
        styling.add_thread(settings)


class TAMBOUR_OT_set_finish(ArtworkOperator):
    """Set the active thread's roughness, metallic and variation to those of a kind of thread"""

    bl_idname = "tambour.set_finish"
    bl_label = "Set Finish"

    finish: EnumProperty(name="Finish", description="The kind of thread", items=[(name, name, "") for name in FINISHES])

    def change(self, context: Context, settings: stored.Settings) -> None:
        if not 0 <= settings.active_thread < len(settings.threads):
            raise TambourError("No thread is active", "Choose one in the list")
        stored.write_finish(settings.threads[settings.active_thread], FINISHES[self.finish])


class TAMBOUR_OT_set_cloth(ArtworkOperator):
    """Set the weave, the color and the variation to those of a kind of cloth"""

    bl_idname = "tambour.set_cloth"
    bl_label = "Set Cloth"

    cloth: EnumProperty(
        name="Cloth", description="The kind of cloth", items=[(name, name, "") for name in CLOTH_PRESETS]
    )

    def change(self, context: Context, settings: stored.Settings) -> None:
        stored.write_cloth(settings, CLOTH_PRESETS[self.cloth])


class TAMBOUR_OT_set_probe(ArtworkOperator):
    """Light the artwork with these surroundings. A small copy of them is kept in the artwork"""

    bl_idname = "tambour.set_probe"
    bl_label = "Set Light Probe"
    bl_options = {"UNDO"}

    probe: StringProperty(
        name="Probe",
        description=f'"{BUILT_IN_PROBE}", "{WORLD_PROBE}" or the name of a studio light',
        default=BUILT_IN_PROBE,
    )

    def change(self, context: Context, settings: stored.Settings) -> None:
        lights = styling.studio_lights()
        if self.probe == BUILT_IN_PROBE:
            stored.write_probe(settings, "", None)
        elif self.probe == WORLD_PROBE:
            stored.write_probe(settings, *styling.world_panorama(context.scene.world))
        elif self.probe in lights:
            stored.write_probe(settings, self.probe, styling.panorama_in_file(lights[self.probe]))
        else:
            choices = ", ".join((BUILT_IN_PROBE, WORLD_PROBE, *lights))
            raise TambourError(f'There is no probe called "{self.probe}"', f"Choose one of {choices}")


CLASSES = (
    TAMBOUR_OT_style_region,
    TAMBOUR_OT_drop_style,
    TAMBOUR_OT_add_thread,
    TAMBOUR_OT_set_finish,
    TAMBOUR_OT_set_cloth,
    TAMBOUR_OT_set_probe,
)
