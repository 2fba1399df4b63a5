"""Keeping one artwork's buffers on the GPU, and baking the stitches that it uses for the first time."""

from ...pipeline.build import Built
from ..drawing.drawable import Drawable
from ..levels import stitch_cache


class Upload:
    def __init__(self) -> None:
        self.awaited: list[str] = []  # the stitches that `bake_one` has yet to bake
        self._drawable = Drawable(lambda stitch: stitch_cache().layer(stitch.name))
        self._shown: Built | None = None

    def drawable(self, built: Built) -> Drawable | None:
        """With the buffers up to date, or as they last were while stitches are being baked. It needs a GPU context."""
        if self._shown is not built:
            self.awaited = [used.name for used in built.hoop.stitches if not stitch_cache().is_baked(used.name)]
            if not self.awaited:
                self._drawable.show(built.hoop, built.probe)
                self._shown = built
        return self._drawable if self._shown else None

    def bake_one(self) -> None:
        stitch_cache().layer(self.awaited.pop(0))

    def progress(self, built: Built) -> str:
        total = len(built.hoop.stitches)
        return f"Preparing {self.awaited[0].replace('_', ' ')} ({total - len(self.awaited) + 1} of {total})"
