"""A drawing as an ordinary artwork in the open file."""

from bpy.types import Object

from tambour.addon import authoring, stored
from tambour.pipeline.artwork import USUAL_SIZE, USUAL_SUBDIVISIONS
from tambour.pipeline.grid.lattice import Lattice

from .drawing import Drawing
from .fitting import fit


def add_artwork(name: str, drawing: Drawing) -> Object:
    lattice = Lattice(drawing.columns, drawing.rows, USUAL_SUBDIVISIONS)
    paint, offsets = fit(drawing, lattice)
    mesh, settings = authoring.new_artwork(name, lattice, USUAL_SIZE, offsets)
    stored.write_paint(settings, paint)
    stored.write_cloth(settings, drawing.cloth)
    settings.wooden_hoop = drawing.wooden_hoop
    return authoring.set_the_scene(mesh)
