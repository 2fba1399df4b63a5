"""Sets of cells as the bits of one int, so that a test on a whole rectangle is a single operation."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from .model import Box, Rectangle, bounds_of


class Frame:
    """Numbers the cells of a rectangle in row order. A spare bit ends each row, so that nothing wraps around."""

    def __init__(self, around: Sequence[Rectangle | Box]) -> None:
        self.column, self.row, width, self.height = bounds_of(around)
        self.stride = width + 1

    def cell(self, column: int, row: int) -> int:
        return (row - self.row) * self.stride + column - self.column

    def place(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.stride)
        return column + self.column, row + self.row

    def bits(self, rectangle: Rectangle | Box) -> int:
        return block(rectangle.width, rectangle.height, self.stride) << self.cell(rectangle.column, rectangle.row)

    def union(self, rectangles: Iterable[Rectangle | Box]) -> int:
        """Of rectangles that do not overlap."""
        return sum(map(self.bits, rectangles))

    def rectangle(self, bits: int) -> Rectangle:
        (column, row), (right, top) = self.place(lowest(bits)), self.place(bits.bit_length() - 1)
        return Rectangle(column, row, right - column + 1, top - row + 1)


@lru_cache(maxsize=4096)
def block(width: int, height: int, stride: int) -> int:
    """A rectangle that starts at cell 0."""
    return sum(((1 << width) - 1) << row * stride for row in range(height))


def places_at(clue: int, area: int, free: int, frame: Frame) -> list[int]:
    """The rectangles of this area that hold the clue's cell, and only free cells."""
    return [
        place
        for back, bits in _templates(area, frame.stride, frame.height)
        if back <= clue and (place := bits << clue - back) & free == place
    ]


@lru_cache(maxsize=512)
def _templates(area: int, stride: int, rows: int) -> list[tuple[int, int]]:
    """Each block of this area, with each cell of it that the clue could be in."""
    return [
        (row * stride + column, block(width, area // width, stride))
        for width in range(1, min(area, stride - 1) + 1)
        if area % width == 0 and area // width <= rows
        for row in range(area // width)
        for column in range(width)
    ]


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def cells_of(bits: int) -> list[int]:
    cells = []
    while bits:
        cells.append(bits.bit_length() - 1)
        bits ^= 1 << cells[-1]
    return cells


def beside(bits: int, stride: int) -> int:
    """The cells that share an edge with one of these."""
    return bits << 1 | bits >> 1 | bits << stride | bits >> stride


def narrow_cells(bits: int, side: int, stride: int) -> int:
    """How many lie in no square of this side: a morphological opening."""
    opened = bits
    for _ in range(side - 1):
        opened &= opened >> 1
        opened &= opened >> stride
    for _ in range(side - 1):
        opened |= opened << 1
        opened |= opened << stride
    return (bits ^ opened).bit_count()


def forced_ones(bits: int, stride: int) -> int:
    """A lower bound on the 1s of any tiling: lone cells, and cells at which two dead ends meet at a right angle."""
    left, right, below, above = bits & bits << 1, bits & bits >> 1, bits & bits << stride, bits & bits >> stride
    across, along = left | right, below | above
    ends_across, ends_along = (left ^ right) & ~along, (below ^ above) & ~across
    contested = ((ends_across & left) >> 1 | (ends_across & right) << 1) & (
        (ends_along & below) >> stride | (ends_along & above) << stride
    )
    return (bits ^ (across | along) | contested).bit_count()
