"""Exporting from the window."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, FileHandler, Object
from bpy_extras.io_utils import ExportHelper

from ...pipeline.formats.levels import Claims, LevelWriter
from ...pipeline.problems import TambourError, counted, located
from .. import following, levels
from ..reading.artwork import find_artworks
from ..reading.instances import with_instances
from .base import ReportingOperator
from .files import check_named


class TAMBOUR_OT_export(ReportingOperator, ExportHelper):
    """Write each artwork as a level for a game, with the stitch maps that it uses"""

    bl_idname = "tambour.export"
    bl_label = "Export Level"

    filename_ext = ".hoop"
    filter_glob: StringProperty(default="*.hoop", options={"HIDDEN"})
    active_only: BoolProperty(
        name="Active Artwork Only",
        description="Export only the active artwork. Otherwise each one in the file gets a level, named after it",
        options={"SKIP_SAVE"},
    )
    puzzle: BoolProperty(name="Puzzle", description="Write the puzzle too, and not the artwork alone", default=True)
    collection: StringProperty(
        description="Export only the artworks in this collection", options={"HIDDEN", "SKIP_SAVE"}
    )

    @classmethod
    def poll(cls, context: Context) -> bool:
        return cls.require(find_artworks(), "The file has no artwork and no grid with an image texture")

    def invoke(self, context: Context, event: Event) -> set[str]:
        """Offer the name that the `export` command would give, in the folder of the last export."""
        blend = Path(bpy.data.filepath or "untitled")
        name, artworks = blend.stem, self._artworks(context)
        if len(artworks) == 1:
            name = levels.name_of(artworks[0], name, alone=len(find_artworks()) == 1)
        self.properties.filepath = str(Path(self.properties.filepath or blend).with_name(name + self.filename_ext))
        return ExportHelper.invoke(self, context, event)

    def draw(self, context: Context) -> None:
        self.layout.use_property_split, self.layout.use_property_decorate = True, False
        if context.space_data.type == "FILE_BROWSER":  # else this is a collection's exporter
            self.layout.prop(self, "active_only")
        self.layout.prop(self, "puzzle")

    def run(self, context: Context) -> None:
        artworks = self._artworks(context)
        if not artworks and self.collection:
            raise TambourError(f'The collection "{self.collection}" has no artwork', "Move one into it")
        if not artworks:
            raise TambourError("The active object is not an artwork", "Select one, or turn off Active Artwork Only")
        check_named(self.properties.filepath)
        levels.check_libraries()
        following.reload_changed_files()
        target = Path(bpy.path.ensure_ext(bpy.path.abspath(self.properties.filepath), self.filename_ext))
        writer, claims, written = LevelWriter(target.parent, levels.stitch_cache().layer_of), Claims(), []
        for obj in artworks:
            name = target.stem if len(artworks) == 1 else levels.name_of(obj, target.stem, alone=False)
            try:
                path = claims.claim(target.with_name(name + self.filename_ext), f'"{obj.name}"')
                self._export(obj, path, writer)
                written.append(path.name)
            except TambourError as error:
                self.tell("ERROR", located(error.problem, bpy.data.filepath, obj.name))
        if written:
            self.tell("INFO", f"Exported {written[0] if len(written) == 1 else counted(len(written), 'level')}")

    def _artworks(self, context: Context) -> list[Object]:
        if self.collection:
            owners = getattr(bpy.data.collections.get(self.collection), "all_objects", ())
            members = {obj for owner in owners for obj, _ in with_instances(owner)}
            return [obj for obj in find_artworks() if obj in members]
        return [obj for obj in find_artworks() if obj == context.object or not self.active_only]

    def _export(self, obj: Object, path: Path, writer: LevelWriter) -> None:
        built = levels.build_level(obj, puzzle=self.puzzle)
        writer.write(built, path)
        for warning in built.warnings:
            self.tell("WARNING", located(warning, bpy.data.filepath, obj.name))


class TAMBOUR_FH_level(FileHandler):
    bl_label = "Tambour Level"
    bl_export_operator = TAMBOUR_OT_export.bl_idname
    bl_file_extensions = TAMBOUR_OT_export.filename_ext


CLASSES = (TAMBOUR_OT_export, TAMBOUR_FH_level)
