"""Hill climbing on one patch: clues move and boxes are cut anew until it is solvable, and then until it is hard."""

from collections.abc import Container

from .bitboard import beside, cells_of
from .dice import Dice
from .model import COMMON_CELLS, LOOK_AHEAD, ONE_CLUE, ONE_PLACE, Rules
from .patch import Patch, Tile
from .sizes import ONE, flaw_of, sizes_for
from .tiling import grave, lay

_SOLVING_TRIES, _SOLVING_TRIES_A_BOX = 16, 2
_PATIENCE = 4  # tries without a gain, after which a clue is pinned down rather than moved by chance
_HARDENING_TRIES_A_BOX = {ONE_PLACE: 0, ONE_CLUE: 2, COMMON_CELLS: 4, LOOK_AHEAD: 8}
_BOXES_A_HARD_ROUND = 12  # a patch is hard enough when it needs its hardest deduction once for so many
_FEWEST_TO_HARDEN = {ONE_PLACE: 0, ONE_CLUE: 2, COMMON_CELLS: 4, LOOK_AHEAD: 6}  # boxes
_CUT_ONE_IN = 3  # changes
_CELLS_TRIED = 24  # of one box, to pin its clue down


class Setter:
    """`drawn` holds the tiles that keep their shape. With `lenient`, any box but a 1 will do to make it solvable."""

    def __init__(self, patch: Patch, rules: Rules, dice: Dice, drawn: Container[int], lenient: bool) -> None:
        self._patch, self._dice, self._drawn, self._lenient = patch, dice, drawn, lenient
        self._sizes = sizes_for(2 if lenient else rules.smallest, rules.largest, patch.frame.stride)

    def make_solvable(self, hardest: int) -> bool:
        patch, dice = self._patch, self._dice
        stuck, idle = patch.stuck(patch.tiles, hardest), 0
        for _ in range(_SOLVING_TRIES + _SOLVING_TRIES_A_BOX * len(patch.tiles)):
            if not stuck:
                break
            tiles = None
            if (hardest == ONE_PLACE or idle >= _PATIENCE) and idle % 2 == 0:
                tiles = self._pinned(stuck, every=hardest == ONE_PLACE)
            tiles = tiles or self._changed(dice.pick([tile for tile in patch.tiles if tile.bits & stuck]), idle)
            after = patch.stuck(tiles, hardest)
            idle = 0 if after.bit_count() < stuck.bit_count() else idle + 1
            if after.bit_count() <= stuck.bit_count():
                patch.tiles, stuck = tiles, after
        return not stuck

    def make_hard(self, hardest: int) -> None:
        patch, count = self._patch, len(self._patch.tiles)
        if hardest == ONE_PLACE or count < _FEWEST_TO_HARDEN[hardest]:
            return
        best = patch.effort(patch.tiles, hardest) or [0] * (LOOK_AHEAD + 1)
        for _ in range(_HARDENING_TRIES_A_BOX[hardest] * count):
            if best[hardest] * _BOXES_A_HARD_ROUND >= count:
                break
            tiles = self._changed(self._dice.pick(patch.tiles), 0)
            rounds = patch.effort(tiles, hardest)
            if rounds is None or _hardness(rounds) < _hardness(best):
                continue
            if patch.free == patch.cells or not patch.stuck(tiles, hardest):
                patch.tiles, best = tiles, rounds

    def _changed(self, tile: Tile, idle: int) -> list[Tile]:
        """The tiles, with this one's clue moved or with it and some neighbours cut anew."""
        if self._dice.below(_CUT_ONE_IN) == 0 and (tiles := self._cut_anew(tile, idle)):
            return tiles
        moved = Tile(tile.bits, self._dice.pick(cells_of(tile.bits ^ 1 << tile.clue) or [tile.clue]))
        return [moved if other is tile else other for other in self._patch.tiles]

    def _cut_anew(self, tile: Tile, idle: int) -> list[Tile] | None:
        """The longer nothing has helped, the more boxes are cut and the less their looks count."""
        dice, stride = self._dice, self._sizes.stride
        if tile.bits in self._drawn:
            return None
        cells = tile.bits
        for _ in range(1 + dice.below(2 + idle // _PATIENCE)):
            edge = beside(cells, stride) & ~cells
            if touching := [bits for bits, _ in self._patch.tiles if bits & edge and bits not in self._drawn]:
                cells |= dice.pick(touching)
        old = [self._flaw(bits) for bits, _ in self._patch.tiles if bits & cells]
        laid = [bits << cell for cell, bits in lay(cells, self._sizes, dice)]
        new = [self._flaw(bits) for bits in laid]
        if new.count(ONE) > old.count(ONE) or sum(map(grave, new)) > sum(map(grave, old)):
            return None
        if sum(new) > sum(old) + idle // _PATIENCE and not self._lenient:
            return None
        kept = [other for other in self._patch.tiles if not other.bits & cells]
        return kept + [Tile(bits, dice.pick(cells_of(bits))) for bits in laid]

    def _flaw(self, bits: int) -> int:
        _, _, width, height = self._patch.frame.rectangle(bits)
        return flaw_of(width, height, self._sizes.smallest)

    def _pinned(self, stuck: int, every: bool) -> list[Tile] | None:
        """The tiles, with a stuck clue or every one moved to a cell where it has one place left, if it has such."""
        patch, dice = self._patch, self._dice
        tiles = patch.tiles.copy()
        barred = sum(1 << tile.clue for tile in tiles) | patch.cells ^ stuck
        for index in dice.shuffled(index for index, tile in enumerate(tiles) if tile.bits & stuck):
            bits, clue = tiles[index]
            others, area = barred ^ 1 << clue, bits.bit_count()
            for cell in (clue, *dice.shuffled(cells_of(bits))[:_CELLS_TRIED]):
                if len([place for place in patch.places(cell, area) if not place & others]) == 1:
                    tiles[index] = Tile(bits, cell)
                    barred |= bits
                    break
            if not every and tiles[index].clue != clue:
                break
        return None if tiles == patch.tiles else tiles


def _hardness(rounds: list[int]) -> tuple[int, ...]:
    """Long chains of the easier deductions are the way towards a patch that needs a harder one."""
    return rounds[LOOK_AHEAD], rounds[COMMON_CELLS], rounds[ONE_CLUE]
