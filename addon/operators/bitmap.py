"""Handing an artwork's colours to a bitmap, and taking them back."""

from bpy.types import Context

from .. import authoring, stored
from .base import ReportingOperator, enter_object_mode


class TAMBOUR_OT_follow_bitmap(ReportingOperator):
    """Copy the cells to a new bitmap and follow it, to paint them in Texture Paint or swap in an image file"""

    bl_idname = "tambour.follow_bitmap"
    bl_label = "Follow a Bitmap"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.require_artwork(context) and cls.require(
            not context.object.data.tambour.follows_bitmap, "The artwork follows a bitmap already"
        )

    def run(self, context: Context) -> None:
        enter_object_mode(context)
        obj = context.object
        authoring.follow(obj, authoring.bitmap_of_cells(obj.name, stored.settings_of(obj)))


class TAMBOUR_OT_stop_following(ReportingOperator):
    """Keep the cells as they are now, and take no more changes from the bitmap"""

    bl_idname = "tambour.stop_following"
    bl_label = "Stop Following"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.require_artwork(context) and cls.require(
            context.object.data.tambour.follows_bitmap, "The artwork follows no bitmap"
        )

    def run(self, context: Context) -> None:
        enter_object_mode(context)
        authoring.stop_following(stored.settings_of(context.object))


CLASSES = (TAMBOUR_OT_follow_bitmap, TAMBOUR_OT_stop_following)
