"""What a command says: results on standard output, problems on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...pipeline.problems import Problem, TambourError, counted, located


class Report:
    def __init__(self) -> None:
        self.errors = 0
        self.warnings = 0

    def say(self, text: str, file: Path, object_name: str = "") -> None:
        print(located(text, file, object_name), flush=True)

    def tell_progress(self, share: float, file: Path) -> None:
        print(located(f"{share:.0%}", file), file=sys.stderr, flush=True)

    def warn(self, problem: Problem, file: Path, object_name: str) -> None:
        self.warnings += 1
        print("warning:", located(problem, file, object_name), file=sys.stderr, flush=True)

    @contextmanager
    def attempt(self, file: Path | str, object_name: str = "") -> Iterator[None]:
        """A TambourError ends this block, and is reported as being about that file and object."""
        try:
            yield
        except TambourError as error:
            self.errors += 1
            print("error:", located(error.problem, file, object_name), file=sys.stderr, flush=True)

    def sum_up(self, done: str) -> None:
        print(f"{done}, {counted(self.errors, 'error')}, {counted(self.warnings, 'warning')}", flush=True)
