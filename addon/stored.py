"""Between the properties on a mesh and the pipeline's plain values."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from bpy.types import Mesh, Object, Scene

from ..pipeline import color
from ..pipeline.arrays import Ints
from ..pipeline.artwork import BARE, Cloth, Thread
from ..pipeline.grid.lattice import Lattice
from ..pipeline.problems import TambourError
from .properties import DATA_VERSION

Settings = Any  # a TAMBOUR_PG_artwork, whose attributes Blender makes at run time
_DECIMALS = 4  # kept of a float property: what was typed, without float32's tail


def settings_of(obj: Object | None) -> Settings | None:
    """The artwork's settings, or None for any other object. Merely reading `mesh.tambour` would add it to the mesh."""
    if obj is None or not isinstance(obj.data, Mesh) or not obj.data.is_property_set("tambour"):
        return None
    settings = _tambour(obj.data)
    return settings if settings.version else None


def scene_settings(scene: Scene) -> Any:
    return _tambour(scene)


def _tambour(owner: Any) -> Any:
    return owner.tambour


def check_version(settings: Settings) -> None:
    if settings.version > DATA_VERSION:
        raise TambourError("The artwork was saved by a newer Tambour", "Update Tambour")


def read_cells(settings: Settings) -> Ints:
    cells = np.array(settings.get("cells", ()), np.int32)
    if (
        not 0 < len(cells) == settings.rows * settings.columns
        or cells.min() < BARE
        or cells.max() >= len(settings.threads)
    ):
        raise TambourError("The stored cells do not fit the grid and its threads", "Undo, or revert to a saved file")
    return cells.reshape(settings.rows, settings.columns)


def read_threads(settings: Settings) -> tuple[Thread, ...]:
    return tuple(
        Thread(
            thread.name,
            _code(thread.color),
            round(thread.roughness, _DECIMALS),
            round(thread.metallic, _DECIMALS),
            thread.stitch_name,
        )
        for thread in settings.threads
    )


def read_cloth(settings: Settings) -> Cloth:
    return Cloth(settings.cloth_name, _code(settings.cloth_color))


def initialise(mesh: Mesh, lattice: Lattice) -> Settings:
    """Make the mesh an artwork of bare cloth. Every value is written out, so a later change of default moves none."""
    settings = _tambour(mesh)
    settings.version = DATA_VERSION
    settings.columns, settings.rows, settings.subdivisions = lattice.columns, lattice.rows, lattice.subdivisions
    settings.cloth_name, settings.cloth_color = Cloth().weave, channels(Cloth().color)
    write_cells(settings, np.full((lattice.rows, lattice.columns), BARE), ())
    return settings


def write_cells(settings: Settings, cells: Ints, threads: Iterable[Thread]) -> None:
    settings["cells"] = cells.ravel().tolist()
    settings.threads.clear()
    for thread in threads:
        entry = settings.threads.add()
        entry.name, entry.color, entry.stitch_name = thread.name, channels(thread.color), thread.stitch
        entry.roughness, entry.metallic = thread.roughness, thread.metallic
    settings.id_data.update_tag()


def channels(code: int) -> list[float]:
    return [value / 255 for value in color.unpack(np.array(code)).tolist()]


def _code(rgb: Iterable[float]) -> int:
    return int.from_bytes(round(value * 255) for value in rgb)
