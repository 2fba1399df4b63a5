"""Making one region's puzzle, in time that grows as its area does.

The region is tiled as a whole, so there are no seams. Its clues are then set a patch at a time, in the reverse of an
order of play: each patch is made solvable while those before it are unsolved and those after it count as solved. So the
last can be solved first, and no patch is disturbed again. The whole is then checked, and what is stuck is set anew.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from .cutting import Cutter
from .dice import Dice
from .filling import fill
from .grading import Study, study
from .layout import Layout
from .model import LARGEST_AREA, LOOK_AHEAD, ONE_PLACE, Box, Rectangle, Rules
from .patch import Patch
from .pinning import pin
from .setting import Setter

Progress = Callable[[float], object]


class Made(NamedTuple):
    boxes: tuple[Box, ...]
    study: Study


class _Round(NamedTuple):
    keeps_grade: bool  # else any unique puzzle will do
    rings: int  # of boxes around the stuck ones that may change too
    lenient: bool = False  # about the smallest area


_ROUNDS = (
    *(_Round(True, rings) for rings in (0, 1, 1, 2, 1)),
    *(_Round(False, rings) for rings in (1, 2, 2)),
    *(_Round(False, rings, True) for rings in (1, 2, 3)),
)
_SPARING_ROUNDS = (_Round(True, 0), _Round(False, 0), _Round(False, 1), _Round(False, 1), _Round(False, 2, True))
_CAREFUL_BREAKS = 4  # rounds that break up one box of each stuck patch, before all stuck boxes are


def generate(cells: Sequence[Rectangle], rules: Rules, dice: Dice, progress: Progress = lambda _share: None) -> Made:
    """A unique puzzle on the cells of these rectangles."""
    draft = Draft((), rules, dice)
    fill(draft.layout, cells, rules, dice)
    if len(draft.layout.boxes) > 1 and rules.difficulty == ONE_PLACE:
        pin(draft.layout, rules, dice, progress)
    elif len(draft.layout.boxes) > 1:
        draft.set_clues(list(draft.layout.boxes), (), rules.difficulty, harden=True, progress=progress)
    return draft.made_unique()


def completed(kept: Sequence[Box], gaps: Sequence[Rectangle], rules: Rules, dice: Dice) -> Made:
    """A unique puzzle over the boxes and the gaps, which keeps as many of the boxes as it can."""
    draft = Draft(kept, rules, dice)
    fill(draft.layout, gaps, rules, dice)
    made = draft.mended_near(set(kept))
    return draft.made_unique(any_grade=True) if made.study.stuck else made


class Draft:
    def __init__(self, boxes: Sequence[Box], rules: Rules, dice: Dice, drawn: Rectangle | None = None) -> None:
        """The box at `drawn` keeps its shape."""
        self.layout, self._rules, self._dice, self._drawn = Layout(boxes), rules, dice, drawn

    def studied(self, hardest: int = LOOK_AHEAD) -> Made:
        boxes = tuple(sorted(self.layout.boxes, key=lambda box: (box.row, box.column)))
        return Made(boxes, study(boxes, hardest))

    def made_unique(self, any_grade: bool = False) -> Made:
        """Gives up the grade, then the smallest area, and takes 1s last."""
        for keeps_grade, rings, lenient in _ROUNDS:
            hardest = self._rules.difficulty if keeps_grade and not any_grade else LOOK_AHEAD
            made = self.studied(hardest)
            if not made.study.stuck:
                return made
            self.set_clues(self._widened(_stuck(made), rings), (), hardest, lenient=lenient)
        breaks = 0
        while (made := self.studied()).study.stuck:
            stuck = [box for box in _stuck(made) if box.area > 1]
            if breaks < _CAREFUL_BREAKS:
                stuck = [min(patch, key=lambda box: box.area) for patch in self.layout.patches(stuck)]
            for box in stuck:
                self.layout.replace([box], _broken(box, wholly=breaks >= _CAREFUL_BREAKS))
            breaks += 1
        return made

    def mended_near(self, kept: Collection[Box]) -> Made:
        """Changes only the boxes that are not `kept`, and then those beside them. It may stay ambiguous."""
        for keeps_grade, rings, lenient in _SPARING_ROUNDS:
            hardest = self._rules.difficulty if keeps_grade else LOOK_AHEAD
            made = self.studied(hardest)
            stuck = _stuck(made)
            if not stuck:
                return made
            changed = [box for box in made.boxes if box not in kept]
            if not keeps_grade and not set(stuck).intersection(self._widened(changed, 2)):
                return made
            near = set(self._widened(changed, rings))
            self.set_clues([box for box in self._widened(stuck, 1) if box in near], stuck, hardest, lenient=lenient)
        return self.studied()

    def set_clues(
        self,
        boxes: list[Box],
        unsolved: Collection[Box],
        hardest: int,
        *,
        harden: bool = False,
        lenient: bool = False,
        progress: Progress = lambda _share: None,
    ) -> None:
        layout, rules = self.layout, replace(self._rules, smallest=1) if lenient else self._rules
        boxes = [box for box in boxes if box.area <= LARGEST_AREA]
        later = set(unsolved).difference(boxes)  # solved after the patch at hand
        for group in layout.patches(boxes):
            near = [box for box in layout.ring(group) if box in later] if later else []
            far = [box for box in layout.ring(near) if box in later]
            patch = Patch(group, near, far)
            drawn = [patch.frame.bits(box) for box in group if box.rectangle == self._drawn]
            setter = Setter(patch, Cutter(patch.frame, rules, self._dice, drawn), self._dice)
            if setter.make_solvable(hardest) and harden:
                setter.make_hard(hardest)
            layout.replace(group, new := patch.boxes())
            later.update(new)
            progress(min(1, len(later) / len(layout.boxes)))

    def _widened(self, boxes: list[Box], rings: int) -> list[Box]:
        for _ in range(rings):
            boxes = boxes + self.layout.ring(boxes)
        return boxes


def _stuck(made: Made) -> list[Box]:
    return [made.boxes[index] for index in made.study.stuck]


def _broken(box: Box, wholly: bool) -> list[Box]:
    """Into 1s, which are never in doubt, or into halves."""
    column, row, width, height, _, _ = box
    if wholly:
        pieces = [(column + right, row + up, 1, 1) for up in range(height) for right in range(width)]
    elif width >= height:
        pieces = [(column, row, width // 2, height), (column + width // 2, row, width - width // 2, height)]
    else:
        pieces = [(column, row, width, height // 2), (column, row + height // 2, width, height - height // 2)]
    return [Box(*piece, *piece[:2]) for piece in pieces]
