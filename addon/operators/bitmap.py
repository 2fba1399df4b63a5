"""Handing an artwork's colours to a bitmap, and taking them back."""

from bpy.types import Context

from .. import authoring, stored
from .base import ArtworkOperator


class TAMBOUR_OT_follow_bitmap(ArtworkOperator):
    """Copy the cells to a new bitmap and follow it, to paint them in Texture Paint or swap in an image file"""

    bl_idname = "tambour.follow_bitmap"
    bl_label = "Follow a Bitmap"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and cls.require(
            not context.object.data.tambour.follows_bitmap, "The artwork follows a bitmap already"
        )

    def change(self, context: Context, settings: stored.Settings) -> None:
        obj = context.object
        authoring.follow(obj, authoring.bitmap_of_cells(obj.name, settings))


class TAMBOUR_OT_stop_following(ArtworkOperator):
    """Keep the cells as they are now, and take no more changes from the bitmap"""

    bl_idname = "tambour.stop_following"
    bl_label = "Stop Following"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return super().poll(context) and cls.require(
            context.object.data.tambour.follows_bitmap, "The artwork follows no bitmap"
        )

    def change(self, context: Context, settings: stored.Settings) -> None:
        if problem := authoring.stop_following(settings):
            self.report({"WARNING"}, str(problem))


CLASSES = (TAMBOUR_OT_follow_bitmap, TAMBOUR_OT_stop_following)
