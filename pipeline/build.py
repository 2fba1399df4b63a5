"""From an Artwork to a Hoop, in pure stages."""

from dataclasses import dataclass

from . import limits, probe, wooden_hoop
from .arrays import Bytes
from .artwork import Artwork
from .grid import sampling
from .grid.density import own_subdivisions
from .grid.frame import Frame
from .grid.lattice import Lattice
from .grid.regularise import regularise
from .hoop import Hoop, Setting, UsedStitch
from .problems import Problem
from .regions.contours import Contours
from .regions.labelling import label_regions
from .regions.styles import style_regions
from .stage import Stage
from .stitches.cache import maps_path
from .stitches.catalogue import CLOTHS

_LIGHT_DECIMALS = 4


@dataclass(frozen=True, eq=False)
class Built:
    hoop: Hoop
    probe: Bytes  # the texels of the file that `hoop.setting.probe` names
    frame: Frame  # where the level lies in the mesh's space; it is not part of the level
    warnings: tuple[Problem, ...]


class Builder:
    """Builds one artwork again and again, redoing only the stages whose input changed.

    A stage that is not redone hands out the very same arrays, so a caller soon sees what it need not upload again.
    """

    def __init__(self) -> None:
        self._own_subdivisions = Stage(own_subdivisions)
        self._plan = Stage(sampling.plan)
        self._regularise = Stage(regularise)
        self._label = Stage(label_regions)
        self._style = Stage(style_regions)
        self._contours = Contours()
        self._probe = Stage(probe.make_probe)

    def build(self, artwork: Artwork) -> Built:
        paint, light = artwork.paint, artwork.light
        rows, columns = paint.cells.shape
        limits.check_cells(columns, rows)
        limits.check_threads(len(paint.threads))
        lattice = Lattice(columns, rows, artwork.subdivisions or self._own_subdivisions(artwork.layout, columns, rows))

        shape = self._regularise(self._plan(artwork.layout, lattice), artwork.positions)
        cells, region_threads = self._label(paint.cells)
        regions, stitches = self._style(cells, region_threads, paint, artwork.cloth)
        contours = self._contours(lattice, shape.offsets, cells, regions)
        texels = self._probe(light.panorama)

        x, y, z = (probe.direction(light.azimuth, light.elevation).round(_LIGHT_DECIMALS) + 0.0).tolist()
        radii = wooden_hoop.inner_radii(lattice, shape.offsets) if artwork.wooden_hoop else None
        yarns = CLOTHS[artwork.cloth.weave].recipe.threads_per_cell
        setting = Setting(artwork.cloth, yarns, (x, y, z), probe.probe_path(texels), radii)
        used = tuple(UsedStitch(stitch.name, stitch.habit.kind, maps_path(stitch.name)) for stitch in stitches)
        hoop = Hoop(lattice, shape.offsets, cells, regions, paint.threads, used, setting, contours)
        return Built(hoop, texels, shape.frame, artwork.warnings + shape.warnings)
