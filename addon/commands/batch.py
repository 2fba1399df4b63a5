"""The commands `export` and `check`."""

from collections.abc import Iterator
from pathlib import Path

from ...pipeline.formats.levels import Claims, LevelWriter
from ...pipeline.hoop import Hoop
from ...pipeline.problems import counted
from ...pipeline.puzzle.model import DIFFICULTIES
from ..levels import stitch_cache
from .blends import Level, find_blends, open_levels
from .report import Report


def export(paths: list[Path], out: Path, report: Report, *, puzzle: bool) -> None:
    writer, written = LevelWriter(out, stitch_cache()), 0
    for blend, level, path in _levels(paths, report, puzzle=puzzle):
        with report.attempt(blend, level.object_name):
            writer.write(level.built, out / path)
            report.say(f"wrote {out / path} ({_figures(level.built.hoop)})", blend, level.object_name)
            written += 1
    report.sum_up(f"{counted(written, 'level')} exported")


def check(paths: list[Path], report: Report, *, puzzle: bool) -> None:
    sound = 0
    for blend, level, _ in _levels(paths, report, puzzle=puzzle):
        report.say(_figures(level.built.hoop), blend, level.object_name)
        sound += 1
    report.sum_up(f"{counted(sound, 'level')} can be exported")


def _levels(paths: list[Path], report: Report, *, puzzle: bool) -> Iterator[tuple[Path, Level, Path]]:
    """Each level with its .blend and its own path within an export."""
    claims = Claims()
    for blend, folder in find_blends(paths, report):
        for level in open_levels(blend, report, puzzle=puzzle):
            with report.attempt(blend, level.object_name):
                yield blend, level, claims.claim(folder / f"{level.name}.hoop", f'"{level.object_name}" of {blend}')


def _figures(hoop: Hoop) -> str:
    threads, regions = counted(len(hoop.threads), "thread"), counted(len(hoop.regions) - 1, "region")
    figures = f"{hoop.lattice.columns} x {hoop.lattice.rows} cells, {threads}, {regions}"
    if hoop.puzzle:
        figures += f", {counted(len(hoop.puzzle.boxes), 'clue')}, {DIFFICULTIES[hoop.puzzle.difficulty - 1].lower()}"
    return figures
