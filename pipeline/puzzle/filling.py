"""Covering cells with boxes: a greedy tiling, then a bounded search around each box that is too small."""

from collections.abc import Container, Sequence

from .bitboard import Frame
from .dice import Dice
from .layout import Layout
from .model import Box, Rectangle, Rules
from .sizes import ONE, TOO_SMALL, flaw_of, sizes_for
from .tiling import Retiler, grave, lay

# Each search takes in so many boxes, and may take so many steps.
_SEARCHES_FOR_A_ONE = ((4, 40), (12, 200), (40, 600))
_SEARCHES_FOR_A_SMALL_BOX = ((4, 30), (9, 100), (20, 400))
_FEW_SMALL = 4  # where over one box in so many is too small, the shape is the cause, and long searches are wasted


def fill(layout: Layout, gaps: Sequence[Rectangle], rules: Rules, dice: Dice, drawn: Container[Box] = ()) -> None:
    """Adds boxes over the gaps, with clues anywhere. To avoid a 1, it may cut anew any box near by but the `drawn`."""
    if not gaps:
        return
    frame = Frame(gaps)
    sizes = sizes_for(rules.smallest, rules.largest, frame.stride)
    boxes = [
        with_any_clue(Rectangle(*frame.place(cell), *frame.rectangle(bits)[2:]), dice)
        for cell, bits in lay(frame.union(gaps), sizes, dice)
    ]
    layout.replace((), boxes)
    if rules.largest == 1:
        return
    hopeless = _FEW_SMALL * sum(box.area < rules.smallest for box in boxes) > len(boxes) + 2 * _FEW_SMALL
    for_a_small_box = _SEARCHES_FOR_A_SMALL_BOX[:-1] if hopeless else _SEARCHES_FOR_A_SMALL_BOX
    for box in sorted(boxes, key=lambda box: box.area):
        if box.area >= max(2, rules.smallest):
            break
        searched = 1
        for count, steps in _SEARCHES_FOR_A_ONE if box.area == 1 else for_a_small_box:
            if box not in layout.boxes or len(group := layout.around(box, count, drawn)) == searched:
                break
            searched = len(group)
            _improve(layout, group, rules, dice, steps)


def _improve(layout: Layout, group: list[Box], rules: Rules, dice: Dice, steps: int) -> None:
    """The first box of the group is the one at fault."""
    frame = Frame(group)
    flaws = [grave(flaw_of(box.width, box.height, rules.smallest)) for box in group]
    # Being rid of a 1 is worth any number of other small boxes.
    allowance = ONE * flaws.count(ONE) - 1 if flaws[0] == ONE else sum(flaws) - TOO_SMALL
    retiler = Retiler(sizes_for(rules.smallest, rules.largest, frame.stride), dice, steps)
    tiles = retiler.within(frame.union(group), allowance)
    if tiles is None:
        return
    old = {box.rectangle: box for box in group}
    new = [old.get(rectangle) or with_any_clue(rectangle, dice) for rectangle in map(frame.rectangle, tiles)]
    layout.replace(group, new)
    # The search may have got rid of another box than the one that it was for, and moved this one.
    for box in new:
        if box.area == 1 and box not in group:
            _improve(layout, [box, *(other for other in new if other != box)], rules, dice, steps)
            break


def with_any_clue(rectangle: Rectangle, dice: Dice) -> Box:
    row, column = divmod(dice.below(rectangle.area), rectangle.width)
    return Box(*rectangle, rectangle.column + column, rectangle.row + row)
