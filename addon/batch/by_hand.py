"""Levels that the window writes into the folder of an export, which its index should list too."""

from collections.abc import Mapping
from pathlib import Path

from ...pipeline.hoop import Hoop
from ...pipeline.problems import TambourError
from . import listings
from .folder import OWN, Folder
from .ledger import Ledger
from .messages import Level, Result
from .sources import Source


def add_to_index(levels: Mapping[Path, Hoop]) -> None:
    """They lie in one folder. Each is recorded as its own source, so it is listed for as long as its file is there."""
    here = next(iter(levels)).parent.resolve()
    root = next((each for each in (here, *here.parents) if (each / OWN).is_dir()), None)
    if root is None:
        return
    folder = Folder(root)
    with folder.held(_give_up):
        ledger = Ledger(folder.ledger, root, "")
        for path, hoop in levels.items():
            level = Level.of(hoop, "", here.relative_to(root) / path.name)
            ledger.record(Source(path, here.relative_to(root)), "", Result((level,)))
        ledger.save()
        listings.write_index(root, ledger.levels())


def _give_up() -> None:
    raise TambourError("The index was left as it is, as another export is using it", "Export again when that is done")
