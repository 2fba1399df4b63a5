"""What a .blend holds. It all hangs on the mesh, so it saves, undoes, duplicates and links with it.

Names and meanings here are a file format: changing one needs a new DATA_VERSION and a migration.
"""

from collections.abc import Mapping
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import PropertyGroup

from ..pipeline.artwork import AUTOMATIC
from ..pipeline.stitches.catalogue import CLOTHS, STITCHES
from ..pipeline.stitches.stitch import Stitch

DATA_VERSION = 1


def stitch_items(catalogue: Mapping[str, Stitch]) -> list[tuple[str, str, str]]:
    return [(stitch.name, stitch.label, stitch.description) for stitch in catalogue.values()]


def _menu_for(stored: str, items: list[tuple[str, str, str]], name: str, description: str) -> Any:
    """A menu that stores its choice by name in the property `stored`. A plain enum would store its position."""
    names = [item[0] for item in items]

    def get_choice(self: PropertyGroup) -> int:
        return names.index(getattr(self, stored)) if getattr(self, stored) in names else 0

    def set_choice(self: PropertyGroup, index: int) -> None:
        setattr(self, stored, names[index])

    return EnumProperty(name=name, description=description, items=items, get=get_choice, set=set_choice, options=set())


def _color(name: str, description: str) -> Any:
    return FloatVectorProperty(name=name, description=description, subtype="COLOR_GAMMA", min=0, max=1, options=set())


def _factor(name: str, description: str) -> Any:
    return FloatProperty(name=name, description=description, subtype="FACTOR", min=0, max=1, options=set())


class TAMBOUR_PG_thread(PropertyGroup):
    name: StringProperty(name="Name", description="What the thread is called")
    color: _color("Color", "The color of the thread")
    roughness: _factor("Roughness", "From glossy silk at 0 to matte wool at 1")
    metallic: _factor("Metallic", "From fibre at 0 to metal thread at 1")
    stitch_name: StringProperty(default=AUTOMATIC)
    stitch: _menu_for(
        "stitch_name",
        [(AUTOMATIC, "Automatic", "Choose a stitch for each region from its shape"), *stitch_items(STITCHES)],
        "Stitch",
        "How this thread's regions are filled",
    )


class TAMBOUR_PG_artwork(PropertyGroup):
    """Also holds the ID property "cells", laid out as Artwork.cells: RNA has no array of any length."""

    version: IntProperty(description="The version of this data; 0 on a mesh that is no artwork")
    columns: IntProperty()
    rows: IntProperty()
    subdivisions: IntProperty()
    threads: CollectionProperty(type=TAMBOUR_PG_thread)
    active_thread: IntProperty(name="Thread", description="The thread whose settings are shown", options=set())
    cloth_name: StringProperty()
    cloth: _menu_for("cloth_name", stitch_items(CLOTHS), "Weave", "The cloth that the artwork is stitched on")
    cloth_color: _color("Color", "The color of the cloth")
    follows_bitmap: BoolProperty()  # apart from `bitmap`, so that a deleted image is noticed
    bitmap: PointerProperty(type=bpy.types.Image, name="Bitmap", description="The image that colors the cells")
    level_name: StringProperty(
        name="Level Name", description="The name of the exported file. If empty, it is named after the .blend file"
    )


class TAMBOUR_PG_scene(PropertyGroup):
    show_preview: BoolProperty(
        name="Preview", description="Show artworks as embroidery in the 3D Viewport", default=True, options=set()
    )


CLASSES = (TAMBOUR_PG_thread, TAMBOUR_PG_artwork, TAMBOUR_PG_scene)
POINTERS = ((bpy.types.Mesh, TAMBOUR_PG_artwork), (bpy.types.Scene, TAMBOUR_PG_scene))  # each is called `tambour`
