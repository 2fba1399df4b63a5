"""Finding the .blend files of a run."""

import os
from pathlib import Path
from typing import NamedTuple

from ...pipeline.problems import TambourError
from ..commands.report import Report


class Source(NamedTuple):
    blend: Path
    folder: Path  # of its levels, within the export

    @property
    def name(self) -> str:
        """It stays the same when the sources move as a whole."""
        return (self.folder / self.blend.name).as_posix()


def find(paths: list[Path], report: Report) -> list[Source]:
    """Each file once, in an order that does not depend on that of the paths."""
    found: dict[str, tuple[Path, Path]] = {}
    for path in paths:
        blends = _blends_under(path, report) if os.path.isdir(path) else [(path, Path())]  # noqa: PTH112 (never raises)
        if not blends:
            report.say("no .blend files in this folder", path)
        for blend, folder in blends:
            place = os.path.abspath(blend)  # noqa: PTH100 (two links to one file are two levels)
            if place not in found or len(folder.parts) > len(found[place][1].parts):
                found[place] = blend, folder
    return [Source(*found[place]) for place in sorted(found, key=lambda place: (Source(*found[place]).name, place))]


def _blends_under(root: Path, report: Report) -> list[tuple[Path, Path]]:
    def unreadable(error: OSError) -> None:
        with report.attempt(Path(error.filename)):
            raise TambourError(f"Cannot search this folder: {error.strerror}", "Check its permissions")

    found = []
    for folder, subfolders, names in os.walk(root, onerror=unreadable, followlinks=True):
        here = Path(folder)
        if any(
            here.resolve() == above.resolve() for above in here.parents[: len(here.parts) - len(root.parts)]
        ):  # a link that leads in a circle
            subfolders.clear()
            continue
        blends = (name for name in names if name.lower().endswith(".blend"))
        # macOS leaves a "._" file beside each real one on some disks.
        found += [(here / name, here.relative_to(root)) for name in blends if not name.startswith("._")]
    return found
