@tool
class_name TambourGame
extends RefCounted
## A game in progress: the rules of a move, undo, hints and saving. It draws nothing.
##
## A move is a rectangle of cells. It lies in one region and holds exactly one clue, which is its area.

## Moves were taken out and put in: by a move, an unpicking, an undo or restoring.
signal moved(went: Array[Rect2i], came: Array[Rect2i])
## [member section] was set.
signal section_changed
## All cells of a section have been covered. It comes again if the section is unpicked and covered anew.
signal section_finished(index: int)
## The whole board has been covered. It comes after the last [signal section_finished].
signal level_finished

const Level := preload("level.gd")
const Puzzle := preload("reading/puzzle.gd")

const NONE := -1
const SAVE_FORMAT := 1
## For each of the puzzle's deductions, and last for a level without hints.
const REASONS: Array[String] = [
	"This %d has only one place left",
	"This %d must cover the cells that no other number can reach",
	"A number near by covers some cells wherever it goes, and that leaves this %d one place",
	"Look ahead: any other place for this %d leaves a number or a cell with no rectangle",
	"This %d goes here",
]

var level: Level
## The section that moves and hints keep to, or NONE for the whole board.
var section := NONE:
	set(index):
		section = index if index >= 0 and index < _puzzle.sections.size() else NONE
		section_changed.emit()

var _puzzle: Puzzle
var _moves: Dictionary[int, Rect2i] = {}  # by their clue, from the earliest
var _covers := PackedInt32Array()  # for each cell, the clue of the move on it, or NONE
var _placed := PackedInt32Array()  # for each section, the moves that lie wholly in it
var _fingerprint := ""
var _history: Array[Array] = []  # of the moves that went and those that came


## The level must have a puzzle.
func _init(played: Level) -> void:
	assert(played.puzzle != null, "%s has no puzzle to play" % played.path)
	level = played
	_puzzle = level.puzzle
	_covers.resize(level.cells.size())
	_covers.fill(NONE)
	_placed.resize(_puzzle.sections.size())


## The rectangle that has these two cells at its corners.
static func spanned(one: Vector2i, other: Vector2i) -> Rect2i:
	return Rect2i(one.min(other), (one - other).abs() + Vector2i.ONE)


## From the earliest.
func moves() -> Array[Rect2i]:
	return _moves.values()


## The index of the clue whose move covers this cell, or NONE.
func clue_covering(cell: Vector2i) -> int:
	return _covers[cell.y * level.grid.size.x + cell.x] if _board().has_point(cell) else NONE


## The move that holds this clue. It has no area if there is none.
func move_of(clue: int) -> Rect2i:
	return _moves.get(clue, Rect2i())


func is_finished() -> bool:
	return _moves.size() == _puzzle.clues.size()


func is_section_finished(index: int) -> bool:
	return _placed[index] == _puzzle.sections[index].clues.size() or is_finished()


## The first unfinished section after [member section], going round, or NONE.
func next_section() -> int:
	for step in _puzzle.sections.size():
		var index := (section + 1 + step) % _puzzle.sections.size()
		if not is_section_finished(index):
			return index
	return NONE


## Why the rules do not allow a move, as a sentence without the full stop. Empty if they do.
func check(move: Rect2i) -> String:
	return _refusal(move, section)


## As [method check], and makes the move if it is allowed. It replaces the moves that it overlaps.
func play(move: Rect2i) -> String:
	var refusal := check(move)
	if not refusal:
		var went: Dictionary[int, Rect2i] = {}
		for cell in _cells_of(move):
			var clue := clue_covering(cell)
			if clue != NONE:
				went[clue] = _moves[clue]
		_record(went, {_clues_in(move)[0]: move})
	return refusal


## Takes out the move on this cell, and says whether there was one.
func unpick(cell: Vector2i) -> bool:
	var clue := clue_covering(cell)
	if clue != NONE:
		_record({clue: _moves[clue]}, {})
	return clue != NONE


## Takes out all moves. It can be undone.
func restart() -> void:
	_record(_moves.duplicate(), {})


func can_undo() -> bool:
	return not _history.is_empty()


## Says whether there was anything to undo.
func undo() -> bool:
	if not can_undo():
		return false
	var step: Array = _history.pop_back()
	_exchange(step[1], step[0])
	return true


## The earliest move that is wrong, or else the next deduction. Null if nothing is left to do.
func hint() -> Hint:
	for clue in _moves:
		var move := _moves[clue]
		if move != _puzzle.solution[clue] and (section == NONE or section in _sections_under(move)):
			return Hint.new(move, "This %d keeps to the rules, but is not in the solution", true)
	# A section's outline tells at least as much as the moves around it, so the board's deductions hold inside it.
	for clue in _puzzle.order:
		if clue not in _moves and section in [NONE, _puzzle.section_at(_puzzle.clues[clue])]:
			return Hint.new(_puzzle.solution[clue], REASONS[_puzzle.deductions[clue]], false)
	return null


## The moves, as plain data that survives JSON.
func save() -> Dictionary:
	var rectangles := []
	for move in moves():
		rectangles.append([move.position.x, move.position.y, move.size.x, move.size.y])
	return {"format": SAVE_FORMAT, "puzzle": _puzzle_hash(), "moves": rectangles}


## Takes up what [method save] gave, with nothing to undo. Of the signals, only [signal moved] comes.
## Returns why it was refused, and then changes nothing, or else an empty string.
func restore(saved: Variant) -> String:
	const DAMAGED := "The saved game is damaged. Start the level again."
	if saved is not Dictionary or typeof(saved.get("format")) not in [TYPE_INT, TYPE_FLOAT]:
		return DAMAGED
	if saved.format > SAVE_FORMAT:
		return "The saved game is from a newer version. Update the game."
	if saved.get("puzzle") is not String or saved.get("moves") is not Array:
		return DAMAGED
	if saved.puzzle != _puzzle_hash():
		return "The puzzle has changed since the game was saved. Start the level again."
	var came: Dictionary[int, Rect2i] = {}
	var covered: Dictionary[Vector2i, bool] = {}
	for entry: Variant in saved.moves:
		var move := _rectangle(entry)
		if _refusal(move, NONE):
			return DAMAGED
		for cell in _cells_of(move):
			if cell in covered:
				return DAMAGED
			covered[cell] = true
		came[_clues_in(move)[0]] = move
	_history.clear()
	_replace(_moves.duplicate(), came)
	return ""


func _refusal(move: Rect2i, within: int) -> String:
	var room := _board().end - move.position
	if not _board().has_point(move.position) or move.size != move.size.clamp(Vector2i.ONE, room):
		return "This rectangle leaves the board"
	var regions: Dictionary[int, bool] = {}
	for cell in _cells_of(move):
		regions[level.region_at(cell)] = true
	if regions.size() > 1:
		return "This rectangle leaves its region"
	if 0 in regions:
		return "There is nothing to stitch on bare cloth"
	if within != NONE and _sections_under(move) != [within]:
		return "This rectangle leaves the section"
	var clues := _clues_in(move)
	if clues.is_empty():
		return "This rectangle has no number"
	if clues.size() > 1:
		return "This rectangle has %d numbers, and may have only one" % clues.size()
	var area := move.get_area()
	var number := _puzzle.solution[clues[0]].get_area()
	if area != number:
		return "This rectangle has an area of %d cell%s, but its number is %d" % [area, "s" if area > 1 else "", number]
	return ""


func _record(went: Dictionary[int, Rect2i], came: Dictionary[int, Rect2i]) -> void:
	if went != came:
		_history.append([went, came])
		_exchange(went, came)


func _exchange(went: Dictionary[int, Rect2i], came: Dictionary[int, Rect2i]) -> void:
	var unfinished := range(_placed.size()).filter(func(index: int) -> bool: return not is_section_finished(index))
	_replace(went, came)
	var finished := is_finished()  # asked first, as a listener may make a move of its own
	for index: int in unfinished.filter(is_section_finished):
		section_finished.emit(index)
	if finished:
		level_finished.emit()


func _replace(went: Dictionary[int, Rect2i], came: Dictionary[int, Rect2i]) -> void:
	for clue in went:
		_cover(went[clue], NONE)
		_moves.erase(clue)
	for clue in came:
		_cover(came[clue], clue)
		_moves[clue] = came[clue]
	moved.emit(went.values(), came.values())


func _cover(move: Rect2i, clue: int) -> void:
	for cell in _cells_of(move):
		_covers[cell.y * level.grid.size.x + cell.x] = clue
	var sections := _sections_under(move)
	if sections.size() == 1:
		_placed[sections[0]] += -1 if clue == NONE else 1


func _board() -> Rect2i:
	return Rect2i(Vector2i.ZERO, level.grid.size)


func _clues_in(move: Rect2i) -> Array:
	return _cells_of(move).map(_puzzle.clue_at).filter(func(clue: int) -> bool: return clue != NONE)


func _sections_under(move: Rect2i) -> Array:
	var found := {}
	for cell in _cells_of(move):
		found[_puzzle.section_at(cell)] = true
	return found.keys()


# Of all that the rules depend on. New colours, stitches or outlines leave a saved game good.
func _puzzle_hash() -> String:
	if _fingerprint:
		return _fingerprint
	var numbers := PackedInt32Array([level.grid.size.x]) + level.cells
	for clue in _puzzle.clues.size():
		numbers.append_array([_puzzle.clues[clue].x, _puzzle.clues[clue].y, _puzzle.solution[clue].get_area()])
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(numbers.to_byte_array())
	_fingerprint = hashing.finish().hex_encode()
	return _fingerprint


static func _cells_of(move: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for row in range(move.position.y, move.end.y):
		for column in range(move.position.x, move.end.x):
			cells.append(Vector2i(column, row))
	return cells


# An empty one for anything but four whole numbers of a board's size.
static func _rectangle(entry: Variant) -> Rect2i:
	if entry is not Array or entry.size() != 4:
		return Rect2i()
	for value: Variant in entry:
		if typeof(value) not in [TYPE_INT, TYPE_FLOAT] or value != clampi(value, 0, Level.MOST_CELLS_A_SIDE):
			return Rect2i()
	return Rect2i(entry[0], entry[1], entry[2], entry[3])


class Hint:
	var rectangle: Rect2i
	## A sentence without the full stop.
	var text: String
	## The rectangle is a move that must go, rather than one to make.
	var is_mistake: bool

	func _init(about: Rect2i, sentence: String, wrong: bool) -> void:
		rectangle = about
		text = sentence % about.get_area()
		is_mistake = wrong
