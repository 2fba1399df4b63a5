"""Keeping one artwork's buffers on the GPU, and baking the stitches that it uses for the first time."""

import time

from ...pipeline.build import Built
from ...pipeline.hoop import UsedStitch
from ..drawing.drawable import Drawable
from ..levels import stitch_cache

REST_SECONDS = 0.4  # for which an artist's stitch must stay the same before it is baked: a slider passes many values


class Upload:
    def __init__(self) -> None:
        self.awaited: list[UsedStitch] = []  # the stitches that `bake_one` has yet to bake
        self._asked: Built | None = None
        self._since: float | None = None  # when `bake_one` first met its stitches: a slow redraw is no rest
        self._drawable = Drawable(lambda stitch: stitch_cache().layer_of(stitch))
        self._shown: Built | None = None

    def drawable(self, built: Built) -> Drawable | None:
        """With the buffers up to date, or as they last were while stitches are being baked. It needs a GPU context."""
        if self._shown is not built:
            if not self._asked or self._asked.hoop.stitches != built.hoop.stitches:
                self._since = None
            self._asked = built
            cache = stitch_cache()
            self.awaited = [used for used in built.hoop.stitches if not cache.is_baked(used.source or used.name)]
            if not self.awaited:
                self._drawable.show(built.hoop, built.probe)
                self._shown = built
        return self._drawable if self._shown else None

    def bake_one(self) -> None:
        self._since = self._since or time.monotonic()
        if not self.awaited[0].source.seed or time.monotonic() >= self._since + REST_SECONDS:
            stitch_cache().layer_of(self.awaited.pop(0))

    def progress(self, built: Built) -> str:
        total = len(built.hoop.stitches)
        return f"Preparing {self.awaited[0].name.replace('_', ' ')} ({total - len(self.awaited) + 1} of {total})"
