"""Giving each file's levels their places in the export. Files come in their sorted order, so the outcome is one."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...pipeline.formats import hoop_file
from ...pipeline.formats.files import digest_of, replacing
from ...pipeline.formats.levels import Claims
from ...pipeline.problems import TambourError
from ..commands.report import Finding
from .ledger import Ledger
from .messages import THUMBNAIL, Job, Level, Result, staged
from .sources import Source


class Places:
    def __init__(self) -> None:
        self._claims = Claims()

    def respect_others(self, ledger: Ledger, sources: Sequence[Source], *, force: bool) -> None:
        """Files of earlier runs keep their places while unchanged, and are forgotten once they are gone."""
        for key in sorted(ledger.entries.keys() - {source.key for source in sources}):
            entry = ledger.entries[key]
            blend = ledger.blend_of(entry)
            if not os.path.lexists(blend):
                del ledger.entries[key]
            elif not force and digest_of(blend) == entry.digest:
                for level in entry.result.levels:
                    with suppress(TambourError):
                        self._claim(level, blend)

    def give(self, source: Source, result: Result, job: Job | None) -> Result:
        """Moves the files that the job has staged, if any. A level that gets no place becomes an error."""
        levels, findings = [], list(result.findings)
        for number, level in enumerate(result.levels):
            try:
                self._claim(level, source.blend)
                for suffix in (THUMBNAIL, "") if job and job.out else ():
                    if level.path + suffix in level.files:
                        with replacing(Path(job.out, level.path + suffix)) as partial:
                            shutil.move(staged(job, number, suffix), partial)
                levels.append(level)
            except TambourError as error:
                findings.append(Finding.of("error", error.problem, level.object_name))
        return replace(result, levels=tuple(levels), findings=tuple(findings))

    def keep_stale(self, source: Source, out: Path, ledger: Ledger) -> Iterator[Level]:
        """After a failure, the file's earlier levels that nothing has replaced."""
        entry = ledger.entries.get(source.key)
        for level in entry.result.levels if entry else _unrecorded(source, out):
            with suppress(TambourError):
                if os.path.isfile(out / level.path):  # noqa: PTH113 (never raises)
                    self._claim(level, source.blend)
                    yield replace(level, stale=True)

    def _claim(self, level: Level, blend: Path) -> None:
        self._claims.claim(Path(level.path), f'"{level.object_name}" of {blend}' if level.object_name else str(blend))


def _unrecorded(source: Source, out: Path) -> Iterator[Level]:
    """A build machine may have the levels without the ledger."""
    path = source.folder / f"{source.blend.stem}.hoop"
    with suppress(TambourError):
        yield replace(Level.of(hoop_file.read(out / path), "", path), size=(out / path).stat().st_size)
