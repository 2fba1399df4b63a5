"""An independent check of a Shikaku puzzle: Knuth's Algorithm X on sets. It shares no code with the pipeline."""

from itertools import islice, product

import numpy as np


def solutions(regions, clues, limit=2):
    """Up to `limit` solutions, each a sorted list of (column, row, width, height).

    `regions` is (rows, columns), with 0 off the board. A clue is (column, row, area), and an area of None is any.
    """
    regions = np.asarray(regions)
    marks = np.zeros(regions.shape, int)
    for column, row, _ in clues:
        marks[row, column] += 1
    covers = {
        place: list(product(range(place[0], place[0] + place[2]), range(place[1], place[1] + place[3])))
        for clue in clues
        for place in places(regions, marks, *clue)
    }
    choices = {(int(column), int(row)): set() for row, column in np.argwhere(regions)}
    for place, cells in covers.items():
        for cell in cells:
            choices[cell].add(place)
    # Regions share no rectangle, and searching them together would multiply their work.
    by_region = {}
    for (column, row), options in choices.items():
        by_region.setdefault(int(regions[row, column]), {})[column, row] = options
    found = [list(islice(_search(cells, covers), limit)) for cells in by_region.values()]
    return [sorted(place for part in parts for place in part) for parts in islice(product(*found), limit)]


def is_only_solution(regions, boxes):
    """A box is (column, row, width, height, clue's column, clue's row)."""
    clues = [(box[4], box[5], box[2] * box[3]) for box in boxes]
    return solutions(regions, clues) == [sorted(tuple(box[:4]) for box in boxes)]


def places(regions, marks, column, row, area):
    """The rectangles that the rules allow a clue. `marks` counts the clues in each cell."""
    rows, columns = regions.shape
    region = regions[row, column]
    for width, height in product(range(1, columns + 1), range(1, rows + 1)):
        if area in (None, width * height):
            for left in range(max(0, column - width + 1), min(column, columns - width) + 1):
                for bottom in range(max(0, row - height + 1), min(row, rows - height) + 1):
                    cells = np.s_[bottom : bottom + height, left : left + width]
                    if marks[cells].sum() == 1 and region and (regions[cells] == region).all():
                        yield left, bottom, width, height


def _search(choices, covers):
    """With a stack of its own, since a large board is deeper than Python's."""
    stack = []  # at each depth: the places still to try, the one taken, and what taking it removed
    while True:
        if choices:
            stack.append([sorted(min(choices.values(), key=len)), None, None])
        else:
            yield [taken for _, taken, _ in stack]
        while stack:
            untried, taken, removed = stack[-1]
            if taken:
                _restore(choices, covers, taken, removed)
            if untried:
                taken = untried.pop()
                stack[-1][1:] = taken, _take(choices, covers, taken)
                break
            stack.pop()
        else:
            return


def _take(choices, covers, place):
    removed = []
    for cell in covers[place]:
        for rival in choices[cell]:
            for other in covers[rival]:
                if other != cell:
                    choices[other].remove(rival)
        removed.append(choices.pop(cell))
    return removed


def _restore(choices, covers, place, removed):
    for cell in reversed(covers[place]):
        choices[cell] = removed.pop()
        for rival in choices[cell]:
            for other in covers[rival]:
                if other != cell:
                    choices[other].add(rival)
