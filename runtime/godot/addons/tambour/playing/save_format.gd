@tool
extends RefCounted
## A level's moves as plain data that survives JSON, and back.

const Level := preload("../level.gd")
const Rules := preload("rules.gd")

const FORMAT := 1
const DAMAGED := "The saved game is damaged. Start the level again."

var _level: Level
var _known_hash := ""


func _init(level: Level) -> void:
	_level = level


func encode(moves: Array[Rect2i]) -> Dictionary:
	var rectangles := []
	for move in moves:
		rectangles.append([move.position.x, move.position.y, move.size.x, move.size.y])
	return {"format": FORMAT, "puzzle": _puzzle_hash(), "moves": rectangles}


## Why this is no saved game of the level, or an empty string.
func refusal(saved: Variant) -> String:
	if saved is not Dictionary or not _is_number(saved.get("format")):
		return DAMAGED
	if saved.format > FORMAT:
		return "The saved game is from a newer version. Update the game."
	if saved.get("puzzle") is not String or saved.get("moves") is not Array:
		return DAMAGED
	if saved.puzzle != _puzzle_hash():
		return "The puzzle has changed since the game was saved. Start the level again."
	return "" if _can_stand_together(decode(saved)) else DAMAGED


## The moves of a saved game. They are sound only if it has no [method refusal].
func decode(saved: Dictionary) -> Array[Rect2i]:
	var moves: Array[Rect2i] = []
	for entry: Variant in saved.moves:
		var sound: bool = entry is Array and entry.size() == 4 and entry.all(_is_count_of_cells)
		moves.append(Rect2i(entry[0], entry[1], entry[2], entry[3]) if sound else Rect2i())
	return moves


func _can_stand_together(moves: Array[Rect2i]) -> bool:
	var covered: Dictionary[Vector2i, bool] = {}
	for move in moves:
		if Rules.refusal(_level, move):
			return false
		for cell in Level.Grid.cells_of(move):
			if cell in covered:
				return false
			covered[cell] = true
	return true


# Of all that the rules depend on. New colours, stitches or outlines leave a saved game good.
func _puzzle_hash() -> String:
	if not _known_hash:
		var puzzle := _level.puzzle
		var numbers := PackedInt32Array([_level.grid.size.x]) + _level.cells
		for clue in puzzle.clues.size():
			numbers.append_array([puzzle.clues[clue].x, puzzle.clues[clue].y, puzzle.number_of(clue)])
		var hashing := HashingContext.new()
		hashing.start(HashingContext.HASH_SHA256)
		hashing.update(numbers.to_byte_array())
		_known_hash = hashing.finish().hex_encode()
	return _known_hash


static func _is_number(value: Variant) -> bool:
	return value is int or value is float


static func _is_count_of_cells(value: Variant) -> bool:
	return _is_number(value) and value == clampi(value, 0, Level.MOST_CELLS_A_SIDE)
