extends RefCounted
## What a stroke on the board means: from inside the game's section it drags a rectangle, and else it pans or taps.

signal dragged(move: Rect2i)
signal released(move: Rect2i)
## Anywhere but in the game's section. On bare cloth it is NONE.
signal tapped(section: int)
signal panned(by: Vector2)

const Board := preload("../addons/tambour/board.gd")
const Game := preload("../addons/tambour/game.gd")

## Pixels that a tap may stray.
const TAP_SLOP := 10.0
## Points that are tried along one movement of the pointer.
const LOOKS_BACK := 8

var _board: Board
var _corner := Board.NO_CELL  # where the rectangle began, if the stroke drags one
var _far_corner := Board.NO_CELL
var _last := Vector2.ZERO
var _began := Vector2.ZERO
var _has_strayed := false


func _init(board: Board) -> void:
	_board = board


func begin(point: Vector2) -> void:
	_began = point
	_last = point
	_has_strayed = false
	var cell := _board.cell_at(point)
	_corner = cell if _is_in_play(cell) else Board.NO_CELL
	_far_corner = _corner
	move(point)


func move(point: Vector2) -> void:
	_has_strayed = _has_strayed or point.distance_to(_began) >= TAP_SLOP
	if _corner != Board.NO_CELL:
		dragged.emit(_dragged_to(point))
	elif _has_strayed:
		panned.emit(point - _last)
		_last = point


func end(point: Vector2) -> void:
	move(point)
	if _corner != Board.NO_CELL:
		released.emit(Game.spanned(_corner, _far_corner))
	elif _board.game and not _has_strayed:
		tapped.emit(_board.level.puzzle.section_at(_board.cell_at(point)))


func _is_in_play(cell: Vector2i) -> bool:
	var game := _board.game
	return game and game.section != Game.NONE and game.level.puzzle.section_at(cell) == game.section


# A pointer that overshoots its region or the section leaves the corner in the last cell that it crossed there.
func _dragged_to(point: Vector2) -> Rect2i:
	for step in LOOKS_BACK:
		var cell := _board.cell_at(point.lerp(_last, step / float(LOOKS_BACK)))
		if _is_in_play(cell) and _board.level.region_at(cell) == _board.level.region_at(_corner):
			_far_corner = cell
			break
	_last = point
	return Game.spanned(_corner, _far_corner)
