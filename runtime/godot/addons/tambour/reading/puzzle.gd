@tool
extends RefCounted
## A level's puzzle. Clues and the rectangles of the solution share their indices.

const Fields := preload("fields.gd")

const DEDUCTIONS: Array[String] = ["one_place", "one_clue", "common_cells", "look_ahead"]
const DIFFICULTIES: Array[String] = ["Easy", "Medium", "Hard", "Expert"]
const NONE := -1

## The cell of each clue. Its number is its rectangle's area.
var clues: Array[Vector2i] = []
var solution: Array[Rect2i] = []
## From 1 to 4, or 0 if the level does not say.
var difficulty := 0
## The clues in the order in which they can be deduced.
var order := PackedInt32Array()
## For each clue, an index into DEDUCTIONS, or NONE in a level without hints.
var deductions := PackedInt32Array()
## In playing order. A level that names none has one, which is the whole board.
var sections: Array[Section] = []

var _board: Rect2i
var _owners := PackedInt32Array()  # each cell's rectangle of the solution, or NONE
var _sections_of := PackedInt32Array()  # each clue's


## Checks that the solution fits the clues and the [param cells], but not that it is the only one.
func _init(entry: Dictionary, size: Vector2i, cells: PackedInt32Array, fields: Fields) -> void:
	_board = Rect2i(Vector2i.ZERO, size)
	_read_solution(fields.objects(entry, "solution", cells.size()), cells, fields)
	if fields.problem:
		return
	_read_clues(fields.objects(entry, "clues", solution.size()), fields)
	_read_hints(fields.objects(entry, "hints", solution.size()) if "hints" in entry else [], fields)
	_read_sections(fields.objects(entry, "sections", solution.size()) if "sections" in entry else [], fields)
	if "difficulty" in entry:
		difficulty = fields.whole(entry, "difficulty", 1, DIFFICULTIES.size())


## The index of the clue that stands in this cell, or NONE.
func clue_at(cell: Vector2i) -> int:
	var owner := _owner_at(cell)
	return owner if owner != NONE and clues[owner] == cell else NONE


## The index of the section that this cell belongs to, or NONE on bare cloth.
func section_at(cell: Vector2i) -> int:
	var owner := _owner_at(cell)
	return NONE if owner == NONE else _sections_of[owner]


func _owner_at(cell: Vector2i) -> int:
	return _owners[cell.y * _board.size.x + cell.x] if _board.has_point(cell) else NONE


func _read_solution(entries: Array, cells: PackedInt32Array, fields: Fields) -> void:
	_owners = _unset(cells.size())
	var size := _board.size
	for entry: Dictionary in entries:
		var corner := _cell(entry, fields)
		var width := fields.whole(entry, "width", 1, size.x - corner.x)
		var box := Rect2i(corner, Vector2i(width, fields.whole(entry, "height", 1, size.y - corner.y)))
		var region := cells[corner.y * size.x + corner.x]
		for row in range(corner.y, box.end.y):
			for cell in range(row * size.x + corner.x, row * size.x + box.end.x):
				if region == 0 or cells[cell] != region or _owners[cell] != NONE:
					fields.require(false, "a rectangle of the puzzle leaves its region or overlaps another")
					return
				_owners[cell] = solution.size()
		solution.append(box)
	var covered := not solution.is_empty() and _owners.count(NONE) == cells.count(0)
	fields.require(covered, "the puzzle's rectangles do not cover the stitched cells")


func _read_clues(entries: Array, fields: Fields) -> void:
	fields.require(entries.size() == solution.size(), "a rectangle of the puzzle has no clue")
	clues.resize(solution.size())
	clues.fill(-Vector2i.ONE)
	for entry: Dictionary in entries:
		var cell := _cell(entry, fields)
		var owner := _owner_at(cell)
		var area := fields.whole(entry, "area", 1)
		var fits := owner != NONE and clues[owner].x < 0 and solution[owner].get_area() == area
		if fields.require(fits, "a clue has no rectangle of its own and of its area"):
			clues[owner] = cell


func _read_hints(entries: Array, fields: Fields) -> void:
	deductions = _unset(solution.size())
	for entry: Dictionary in entries:
		order.append(fields.whole(entry, "rectangle", 0, solution.size() - 1))
		deductions[order[-1]] = fields.choice(entry, "deduction", DEDUCTIONS)
	if entries.is_empty():
		order = range(solution.size())
	else:
		fields.require(NONE not in deductions, "the puzzle's hints do not name each rectangle once")


func _read_sections(entries: Array, fields: Fields) -> void:
	const UNSOUND := "the puzzle's sections do not name each rectangle once"
	_sections_of = _unset(solution.size())
	if entries.is_empty():
		entries = [{"rectangles": range(solution.size()).map(func(clue: int) -> float: return clue)}]  # as JSON would
	for entry: Dictionary in entries:
		var section := Section.new()
		for value: Variant in fields.list(entry, "rectangles", solution.size()):
			var clue := fields.whole({"rectangle": value}, "rectangle", 0, solution.size() - 1)
			if not fields.require(_sections_of[clue] == NONE, UNSOUND):
				return
			_sections_of[clue] = sections.size()
			section.bounds = section.bounds.merge(solution[clue]) if section.clues else solution[clue]
			section.clues.append(clue)
		fields.require(not section.clues.is_empty(), "a section is empty")
		sections.append(section)
	fields.require(NONE not in _sections_of, UNSOUND)


func _cell(entry: Dictionary, fields: Fields) -> Vector2i:
	var last := _board.size - Vector2i.ONE
	return Vector2i(fields.whole(entry, "column", 0, last.x), fields.whole(entry, "row", 0, last.y))


static func _unset(count: int) -> PackedInt32Array:
	var values := PackedInt32Array()
	values.resize(count)
	values.fill(NONE)
	return values


## A part of the board that fits a phone's screen, and is a puzzle by itself.
class Section:
	var clues := PackedInt32Array()
	var bounds: Rect2i
