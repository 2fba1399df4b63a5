"""A drawing is shapes in painter's order. Places are complex numbers, x + iy, in cells."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tambour.pipeline.arrays import Bytes, Ints, Mask
from tambour.pipeline.artwork import BARE, NONE, Cloth, Style, Thread
from tambour.pipeline.bitmap import pixels_of

Places = NDArray[np.complexfloating[Any, Any]]


@dataclass(frozen=True, eq=False)
class Shape:
    outline: Places
    thread: int
    style: Style | None
    counted: bool  # its cells stay square
    within: Places | None = None  # an outline that it is cut to

    def holds(self, places: Places) -> Mask:
        inside = _inside(self.outline, places)
        if self.within is not None:
            inside[inside] = _inside(self.within, places[inside])
        return inside


def _inside(outline: Places, places: Places) -> Mask:
    """By the winding number."""
    inside: Mask = np.abs(places - outline.mean()) <= np.abs(outline - outline.mean()).max()
    rays = outline - places[inside][:, None]
    inside[inside] = np.abs(np.angle(rays * np.roll(rays, 1, axis=1).conj()).sum(axis=1)) > np.pi
    return inside


@dataclass
class Drawing:
    columns: int
    rows: int
    cloth: Cloth = field(default_factory=Cloth)
    wooden_hoop: bool = False
    threads: list[Thread] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)

    def add(
        self,
        outline: Places,
        thread: Thread,
        style: Style | None = None,
        blend: Thread | None = None,
        within: Places | None = None,
    ) -> None:
        index = self._index(thread)
        style = style and replace(style, blend=self._index(blend) if blend else NONE)
        self.shapes.append(Shape(outline, index, style, counted=False, within=within))

    def count(self, corner: complex, chart: Sequence[str], thread: Thread) -> None:
        """Square cells wherever the chart, read from the top, has a #."""
        for row, line in enumerate(reversed(chart)):
            for column in (column for column, mark in enumerate(line) if mark == "#"):
                square = box(corner + complex(column, row), 1, 1)
                self.shapes.append(Shape(square, self._index(thread), None, counted=True))

    def shape_at(self, places: Places) -> Ints:
        """The index of the shape on top, or NONE."""
        found = np.full(places.shape, NONE)
        for index, shape in enumerate(self.shapes):
            found[shape.holds(places)] = index
        return found

    def flat(self, density: int) -> Bytes:
        """As a flat illustration with soft edges, at `density` pixels a cell."""
        x, y = ((np.arange(count * density * 3) + 0.5) / (density * 3) for count in (self.columns, self.rows))
        threads = np.array([*(shape.thread for shape in self.shapes), BARE])
        fine = pixels_of(np.array([threads[self.shape_at(x + 1j * row)] for row in y]), tuple(self.threads))
        sums = fine.reshape(len(y) // 3, 3, len(x) // 3, 3, 4).sum(axis=(1, 3))
        colors = sums[..., :3] * 255 / np.maximum(sums[..., 3:], 1)
        return np.asarray(np.dstack([colors, sums[..., 3] / 9]).round(), np.uint8)

    def _index(self, thread: Thread) -> int:
        if thread not in self.threads:
            self.threads.append(thread)
        return self.threads.index(thread)


def box(corner: complex, width: float, height: float) -> Places:
    return np.array([corner + step for step in (0, width, width + 1j * height, 1j * height)])


def disc(centre: complex, radius: float) -> Places:
    return np.asarray(centre + radius * np.exp(2j * np.pi * np.arange(64) / 64))


def rounded(*corners: complex) -> Places:
    """A closed curve by Chaikin's corner cutting. A corner that is given three times stays sharp."""
    curve = np.array(corners, complex)
    for _ in range(4):
        following = np.roll(curve, -1)
        curve = np.column_stack([0.75 * curve + 0.25 * following, 0.25 * curve + 0.75 * following]).ravel()
    return curve


def leaf_half(base: complex, tip: complex, width: float, bow: float = 0) -> Places:
    """From the midrib to the left, or with a negative width to the right."""
    along = np.linspace(0, 1, 80)
    left = 1j * (tip - base) / abs(tip - base)
    midrib = base + along * (tip - base) + left * bow * np.sin(np.pi * along)
    return np.concatenate([midrib + left * width * np.abs(np.sin(np.pi * along**0.9)) ** 0.72, midrib[::-1]])


def stroke(width: float, *through: complex) -> Places:
    """A band of even width along a smooth line."""
    line = np.array(through, complex)
    for _ in range(3):
        cut = np.column_stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]]).ravel()
        line = np.concatenate([line[:1], cut, line[-1:]])
    left = 1j * np.gradient(line) / np.abs(np.gradient(line)) * width / 2
    return np.concatenate([line + left, (line - left)[::-1]])
