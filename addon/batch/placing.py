"""Giving each file's levels their places in the export. Files come in their sorted order, so the outcome is one."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...pipeline.formats import hoop_file
from ...pipeline.formats.files import digest_of, replacing
from ...pipeline.formats.levels import Claims, spelling_of
from ...pipeline.problems import Problem, TambourError
from ..commands.report import Finding, Report
from .ledger import Key, Ledger
from .messages import THUMBNAIL, Job, Level, Result, staged
from .sources import Source


class Placer:
    def __init__(self, ledger: Ledger | None = None) -> None:
        self._claims, self._ledger = Claims(), ledger
        self._reserved: dict[str, Key] = {}  # by the path's spelling
        self._in_this_run, self._placed = set[Key](), set[Key]()

    def reserve(self, digests: Mapping[Source, str]) -> None:
        """The files of earlier runs keep their places for as long as they are unchanged."""
        known = {self._ledger.key_of(source): digest for source, digest in digests.items()}
        for key, entry in self._ledger.entries.items():
            if entry.digest == (known[key] if key in known else digest_of(self._ledger.blend_of(key))):
                self._reserved |= {spelling_of(level.path): key for level in entry.result.levels}
        self._in_this_run = set(known)

    def give(self, source: Source, result: Result, job: Job | None, report: Report) -> Result:
        """Moves the files that the job has staged, if any. A level that gets no place becomes an error."""
        levels, findings = [], list(result.findings)
        if self._ledger:
            self._placed.add(self._ledger.key_of(source))
        for number, level in enumerate(result.levels):
            try:
                warning = self._claim(level, source)
                for suffix in (THUMBNAIL, "") if job and job.out else ():
                    if level.path + suffix in level.files:
                        with replacing(Path(job.out, level.path + suffix)) as partial:
                            shutil.move(staged(job, number, suffix), partial)
                levels.append(level)
                if warning:  # it is about this run alone, so the ledger is not to keep it
                    report.warn(warning, source.blend, level.object_name)
            except TambourError as error:
                findings.append(Finding.of("error", error.problem, level.object_name))
        return replace(result, levels=tuple(levels), findings=tuple(findings))

    def keep_stale(self, source: Source, out: Path) -> Iterator[Level]:
        """After a failure, the file's earlier levels that nothing has replaced."""
        entry = self._ledger.entries.get(self._ledger.key_of(source))
        for level in entry.result.levels if entry else self._unrecorded(source, out):
            with suppress(TambourError):
                if os.path.isfile(out / level.path):  # noqa: PTH113 (never raises)
                    self._claim(level, source)
                    yield replace(level, stale=True)

    def _unrecorded(self, source: Source, out: Path) -> Iterator[Level]:
        """A build machine may have the levels without the ledger, or from another checkout."""
        path = source.folder / f"{source.blend.stem}.hoop"
        owner = self._ledger.owner_of(path.as_posix())
        with suppress(TambourError):
            if owner is None or owner[1] == source.name:
                yield replace(Level.of(hoop_file.read(out / path), "", path), size=(out / path).stat().st_size)

    def _claim(self, level: Level, source: Source) -> Problem | None:
        """A namesake outside this run gives way with a warning, as it may well be this file in an older checkout."""
        holder, warning = self._reserved.get(spelling_of(level.path)), None
        if holder and holder not in self._placed:
            blend = self._ledger.blend_of(holder)
            if holder[1] != source.name or holder in self._in_this_run:
                raise TambourError(
                    f"{level.path} is already taken by {blend}",
                    "Give one of them another Level Name or file name, or export with --force",
                )
            warning = Problem(
                f"It replaces {level.path} of {blend}", "If those are two levels, rename one and export both again"
            )
        owner = f'"{level.object_name}" of {source.blend}' if level.object_name else str(source.blend)
        self._claims.claim(Path(level.path), owner)
        return warning
