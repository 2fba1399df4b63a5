"""The command `solve`."""

import json
from pathlib import Path

from ...pipeline.formats.text import read_lines
from ...pipeline.puzzle.answering import answer
from .report import Report

_LARGEST = 64_000_000  # bytes


def solve(path: Path, report: Report) -> None:
    with report.attempt(""):
        for line in read_lines(path, _LARGEST, errors="replace"):
            with report.attempt(f"{path}, line {line.number}"):
                print(json.dumps(answer(line.text)), flush=True)
