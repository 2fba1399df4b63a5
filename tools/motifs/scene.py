"""A drawing as an ordinary artwork in the open file."""

import bpy
from bpy.types import Object

from tambour.addon import authoring, stored
from tambour.addon.reading.mesh import read_positions
from tambour.pipeline.artwork import USUAL_SUBDIVISIONS
from tambour.pipeline.grid.lattice import Lattice

from .drawing import Drawing
from .fitting import fit

_SIZE = 2.0  # metres


def add_artwork(name: str, drawing: Drawing) -> Object:
    lattice = Lattice(drawing.columns, drawing.rows, USUAL_SUBDIVISIONS)
    paint, offsets = fit(drawing, lattice)
    mesh, settings = authoring.new_artwork(name, lattice, _SIZE)
    stored.write_paint(settings, paint)
    stored.write_cloth(settings, drawing.cloth)
    settings.wooden_hoop = drawing.wooden_hoop
    moved = read_positions(mesh) + offsets.reshape(3, -1).T * _SIZE / max(drawing.columns, drawing.rows)
    mesh.vertices.foreach_set("co", moved.ravel())

    obj = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(obj)
    bpy.context.view_layer.objects.active = obj
    return obj
