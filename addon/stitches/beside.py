"""Drawing the artwork beside a tile, so that each bake shows without leaving it."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Object

from ...pipeline.shaders.uniforms import bounds
from .. import stored
from ..drawing.drawable import View
from ..preview import live
from . import tile

_GAP = 1.5  # cells of the tile between its repeats and the artwork


def artwork() -> Object | None:
    """The active one in the scene that the artist came from."""
    home = tile.home()
    obj = home[1].objects.active if home else None
    return obj if stored.settings_of(obj) else None


def draw() -> None:
    context: Any = bpy.context
    if not tile.is_tile(context.scene) or not (obj := artwork()):
        return
    shown = live.current(obj, tile.home()[1].depsgraph or context.view_layer.depsgraph)
    if drawable := shown.drawable():
        low, high = bounds(shown.built.hoop)
        scale = tile.VIEW_WIDTH / (high - low).max()
        placed = np.diag([scale, scale, scale, 1])
        placed[:2, 3] = tile.VIEW_WIDTH / 2 + _GAP - scale * low[0], -scale * (low[1] + high[1]) / 2
        drawable.draw(View(np.array(context.region_data.perspective_matrix, np.float64) @ placed))
