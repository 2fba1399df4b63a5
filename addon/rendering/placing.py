"""An artwork's built threads in the artist's scene: children of it, in a collection of their own."""

from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Object, Scene
from mathutils import Matrix

from ...pipeline.arrays import Floats
from ...pipeline.build import Built
from ...pipeline.geometry.solids import Solid
from ...pipeline.geometry.spinning import Curves
from ...pipeline.grid.frame import placement_of
from . import objects

_MARK = "tambour_threads"  # a custom property of the objects and their collection. .blend files hold this name


def threads_of(artwork: Object) -> list[Object]:
    return [child for child in artwork.children if child.get(_MARK)]


def collection_of(threads: Sequence[Object]) -> Collection | None:
    return next((each for obj in threads for each in obj.users_collection if each.get(_MARK)), None)


def to_world_of(artwork: Object, built: Built) -> Floats:
    """(4, 4) from the level's cells. A stretch of the object is part of the level already."""
    placed = np.array(artwork.matrix_world)
    placed[:3, :3] = placement_of(placed[:3, :3]).similarity
    return np.asarray(placed @ built.frame.inverse_matrix())


def cell_size(to_world: Floats) -> float:
    return float(np.linalg.norm(to_world[:3, 0]))


def place(artwork: Object, parts: Sequence[Curves | Solid], to_world: Floats, scene: Scene) -> None:
    """Instead of any from before. They take the grid's place in renders, and leave the viewport to the preview."""
    old = collection_of(threads_of(artwork))
    hidden = old.hide_viewport if old else True
    remove(artwork)
    collection = bpy.data.collections.new(f"{artwork.name} Threads")
    collection[_MARK], collection.hide_viewport, collection.hide_select = True, hidden, True
    homes = [each for each in artwork.users_collection if each.is_editable and not each.override_library]
    for home in homes or [scene.collection]:
        home.children.link(collection)
    to_parent = artwork.matrix_world.inverted_safe() @ Matrix(to_world.tolist())
    for part in parts:
        obj = objects.object_of(f"{artwork.name} {part.finish.name}", part, cell_size(to_world))
        obj[_MARK], obj.parent, obj.matrix_parent_inverse = True, artwork, to_parent
        collection.objects.link(obj)
    artwork.hide_render = True


def remove(artwork: Object) -> None:
    """A collection that the artist has put other things in is kept for them."""
    threads = threads_of(artwork)
    collections = {each for obj in threads for each in obj.users_collection if each.get(_MARK)}
    objects.remove(threads)
    bpy.data.batch_remove([each for each in collections if not (each.objects or each.children)])
    artwork.hide_render = False


def draws_curves(scene: Any) -> bool:
    """Before Blender 5.0, EEVEE and Workbench give every curve eight points, one thickness and a pointed tip."""
    return bool(bpy.app.version >= (5, 0) or scene.render.engine == "CYCLES")
