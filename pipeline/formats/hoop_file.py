"""The .hoop file, as docs/format.md specifies it."""

import json
import math
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from .. import color, limits
from ..artwork import BARE, Cloth, Thread
from ..grid.lattice import Lattice
from ..hoop import FLOWS, REGION, Hoop, Regions, UsedStitch
from ..problems import TambourError
from . import archive

FORMAT = 1
_MOST_JSON = 32 * 2**20  # bytes: twice what a region in every cell takes
_T = TypeVar("_T")


def encode(hoop: Hoop, name: str) -> bytes:
    regions = [dict(zip(REGION.names or (), row, strict=True)) for row in hoop.regions.tolist()]
    description = {
        "format": FORMAT,
        "name": name,
        **asdict(hoop.lattice),
        "cloth": {"color": color.to_hex(hoop.cloth.color)},
        "threads": [_describe_thread(thread) for thread in hoop.threads],
        "stitches": [asdict(stitch) for stitch in hoop.stitches],
        "regions": [region | {"flow": FLOWS[region["flow"]]} for region in regions],
        "puzzle": None,
    }
    return archive.pack(
        {
            "hoop.json": json.dumps(description, sort_keys=True, separators=(",", ":"), allow_nan=False).encode(),
            "offsets.f32": hoop.offsets.astype("<f4").tobytes(),
            "cells.u32": hoop.cells.astype("<u4").tobytes(),
        }
    )


def _describe_thread(thread: Thread) -> dict[str, Any]:
    return {
        "name": thread.name,
        "color": color.to_hex(thread.color),
        "roughness": thread.roughness,
        "metallic": thread.metallic,
    }


def read(path: Path) -> Hoop:
    """Every size, index and number is checked, so that what comes back can be drawn."""
    with archive.opened(path, "the level") as members:
        description = json.loads(archive.read_member(members, "hoop.json", _MOST_JSON))
        version = _get(description, "format", int)
        if version > FORMAT:
            raise TambourError(f"The level has format {version}, and this Tambour reads {FORMAT}", "Update Tambour")
        lattice = Lattice(*(_get(description, key, int) for key in ("columns", "rows", "subdivisions")))
        limits.check_threads(len(description["threads"]))
        threads = tuple(
            Thread(_get(entry, "name", str), _color(entry), _share(entry, "roughness"), _share(entry, "metallic"))
            for entry in description["threads"]
        )
        stitches = tuple(
            UsedStitch(_get(entry, "name", str), _get(entry, "whole", bool), _get(entry, "maps", str))
            for entry in description["stitches"]
        )
        regions = _regions(description["regions"], len(threads), len(stitches))
        offsets = _array(members, "offsets.f32", "<f4", (3, *lattice.shape))
        cells = _array(members, "cells.u32", "<u4", (lattice.rows, lattice.columns))
        _require(np.all(np.abs(offsets) <= limits.OFFSET), "an offset is out of range")
        _require(cells.max() < len(regions), "a cell has no such region")
        cloth = Cloth(stitches[regions["stitch"][0]].name, _color(description["cloth"]))
        return Hoop(lattice, offsets, cells, regions, threads, stitches, cloth)


def _regions(entries: list[dict[str, Any]], threads: int, stitches: int) -> Regions:
    regions = np.zeros(len(entries), REGION)
    for key in REGION.names or ():
        regions[key] = [FLOWS.index(entry[key]) if key == "flow" else entry[key] for entry in entries]
        _require(np.isfinite(regions[key]).all(), f"a region's {key} is not a number")
    _require(len(regions) and regions["thread"][0] == BARE, "the first region is not the cloth")
    _require(np.isin(regions["thread"][1:], range(threads)).all(), "a region has no such thread")
    _require(np.isin(regions["stitch"], range(stitches)).all(), "a region has no such stitch")
    _require(np.all(regions["scale"] > 0), "a region's scale is not positive")
    return regions


def _array(members: ZipFile, name: str, dtype: str, shape: tuple[int, ...]) -> NDArray[Any]:
    size = math.prod(shape) * np.dtype(dtype).itemsize
    data = archive.read_member(members, name, size)
    _require(len(data) == size, f"{name} is too short")
    return np.frombuffer(data, dtype).reshape(shape)


def _get(entry: dict[str, Any], key: str, kind: type[_T]) -> _T:
    value = entry[key]
    if type(value) is not kind:
        raise TypeError(f"{key} has the wrong type")
    return value


def _share(entry: dict[str, Any], key: str) -> float:
    _require(0 <= entry[key] <= 1, f"{key} is not from 0 to 1")
    return float(entry[key])


def _color(entry: dict[str, Any]) -> int:
    _require(re.fullmatch("#[0-9a-fA-F]{6}", entry["color"]), "a color is not #rrggbb")
    return int(entry["color"][1:], 16)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
