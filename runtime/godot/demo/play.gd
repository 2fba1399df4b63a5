extends Control
## One level, played section by section.

signal left

const Board := preload("../addons/tambour/board.gd")
const Clues := preload("../addons/tambour/clues.gd")
const Game := preload("../addons/tambour/game.gd")
const Hud := preload("hud.gd")
const Saves := preload("saves.gd")
const Style := preload("style.gd")
const View := preload("view.gd")

const RULES := "Drag a rectangle around each number, with as many cells as it says"
## Seconds for which a finished section stays in view.
const ADMIRING := 0.7
const GLANCE := 0.3
## Cells around a section, and pixels that a tap may stray.
const ROOM := 0.5
const TAP_SLOP := 10.0
## Points that are tried along one movement of the pointer.
const LOOKS_BACK := 8

var board := Board.new()
var clues := Clues.new()
var hud := Hud.new()
var view := View.new()
## Null in a level that has no puzzle.
var game: Game

var _pause := Timer.new()
var _resumed := Game.NONE  # the section to return to from the overview
var _last_changed: Array[Rect2i] = []
var _corner := Board.NO_CELL  # where the rectangle being dragged began; without one, a stroke pans
var _far_corner := Board.NO_CELL
var _began := Vector2.ZERO
var _last := Vector2.ZERO


func _init() -> void:
	set_anchors_preset(PRESET_FULL_RECT)
	clues.board = board
	board.section_lines = true
	_pause.one_shot = true
	for child: Node in [board, view, clues, hud, _pause]:
		add_child(child)

	_pause.timeout.connect(_move_on)
	hud.back.pressed.connect(left.emit)
	hud.done.pressed.connect(left.emit)
	hud.restart.pressed.connect(_restart)
	hud.undo.pressed.connect(_undo)
	hud.hint.pressed.connect(_hint)
	hud.overview.pressed.connect(_go_to.bind(Game.NONE))
	hud.resume.pressed.connect(_resume)
	hud.gestures.item_rect_changed.connect(_fit_window)
	hud.gestures.stroke_began.connect(_begin_stroke)
	hud.gestures.stroke_moved.connect(_move_stroke)
	hud.gestures.stroke_ended.connect(_end_stroke)
	hud.gestures.stroke_cancelled.connect(_show_state)
	hud.gestures.panned.connect(view.pan)
	hud.gestures.zoomed.connect(view.zoom)


## The board must show its level by now.
func _ready() -> void:
	var level := board.level
	hud.title.text = level.name.capitalize()
	view.limits = level.bounds()
	view.cover_heights(level.grid.offset_bounds)
	view.frame(view.limits, true)
	var refusal := ""
	if level.puzzle:
		game = Game.new(level)
		refusal = Saves.restore(game)
		board.game = game
		game.moved.connect(_on_moved)
		game.section_finished.connect(_on_section_finished)
	_show_state()
	await get_tree().process_frame  # the bars have their sizes now
	if game:
		_resumed = game.section
		_resume()
	if refusal:
		hud.tell(refusal, Style.GOLD)


## Whether nothing is moving, or about to.
func is_at_rest() -> bool:
	return not (board.is_sewing() or view.is_gliding()) and _pause.is_stopped()


func _fit_window() -> void:
	view.window = hud.gestures.get_global_rect()
	board.extra_cloth = view.overreach()


func _go_to(section: int) -> void:
	hud.gestures.cancel()
	_pause.stop()
	_resumed = game.section
	game.section = section
	if game.moves():  # else a save that was refused stays until the first move
		Saves.write(game)
	if section == Game.NONE:
		view.frame(view.limits)
	else:
		var cells := board.level.grid.bounds(board.level.puzzle.sections[section].bounds)
		if not view.shows_well(cells):
			view.frame(cells.grow(ROOM))
	_show_state()


func _resume() -> void:
	var open := _resumed != Game.NONE and not game.is_section_finished(_resumed)
	_go_to(_resumed if open else game.next_section())


func _move_on() -> void:
	if game.section != Game.NONE and game.is_section_finished(game.section):
		_go_to(game.next_section())
	_show_state()


func _on_moved(went: Array[Rect2i], came: Array[Rect2i]) -> void:
	_last_changed = went + came
	Saves.write(game)
	_show_state()


func _on_section_finished(section: int) -> void:
	if board.level.puzzle.sections[section].clues.size() == 1:  # too small to wait for
		_pause.start(GLANCE)
	else:
		await board.settled
		_pause.start(ADMIRING)


func _restart() -> void:
	game.restart()
	game.section = Game.NONE
	_go_to(game.next_section())


# The view follows a move that is taken back in another section.
func _undo() -> void:
	hud.gestures.cancel()
	game.undo()
	var sections := _last_changed.map(func(move: Rect2i) -> int: return board.level.puzzle.section_at(move.position))
	if sections and game.section not in sections:
		_go_to(sections[0])


func _hint() -> void:
	var hint := game.hint()
	if hint:
		var color := Style.RED if hint.is_mistake else Style.GOLD
		board.mark(hint.rectangle, color, true)
		hud.tell(hint.text, color)


func _begin_stroke(point: Vector2) -> void:
	_began = point
	_last = point
	_corner = board.cell_at(point)
	_far_corner = _corner
	if game and game.section != Game.NONE and board.level.puzzle.section_at(_corner) == game.section:
		_move_stroke(point)
	else:
		_corner = Board.NO_CELL


func _move_stroke(point: Vector2) -> void:
	if _corner == Board.NO_CELL:
		view.pan(point - _last)
		_last = point
		return
	var move := _dragged_to(point)
	var allowed := not game.check(move)
	var color := Style.GREEN if allowed else Style.CREAM
	board.mark(move, color, not allowed)
	hud.tell("%d × %d = %d" % [move.size.x, move.size.y, move.get_area()], color)


func _end_stroke(point: Vector2) -> void:
	if _corner != Board.NO_CELL:
		_play(_dragged_to(point))
	elif game and point.distance_to(_began) < TAP_SLOP:
		var section := board.level.puzzle.section_at(board.cell_at(point))
		if section != Game.NONE and not game.is_section_finished(section):
			_go_to(section)


# A pointer that overshoots its region or the section leaves the corner in the last cell that it crossed there.
func _dragged_to(point: Vector2) -> Rect2i:
	var level := board.level
	for step in LOOKS_BACK:
		var cell := board.cell_at(point.lerp(_last, step / float(LOOKS_BACK)))
		if level.puzzle.section_at(cell) == game.section and level.region_at(cell) == level.region_at(_corner):
			_far_corner = cell
			break
	_last = point
	return Game.spanned(_corner, _far_corner)


func _play(move: Rect2i) -> void:
	_show_state()
	if move.get_area() == 1 and game.unpick(move.position):
		return
	var refusal := game.play(move)
	if refusal:
		board.mark(move, Style.RED, true)
		hud.tell(refusal, Style.RED)


func _show_state() -> void:
	var finished := not game or game.is_finished()
	var in_section := game and game.section != Game.NONE
	board.clear_mark()
	hud.restart.disabled = not game or game.moves().is_empty()
	hud.undo.disabled = not game or not game.can_undo()
	hud.undo.visible = game != null
	hud.hint.visible = in_section and not finished
	hud.overview.visible = in_section and not finished
	hud.resume.visible = not in_section and not finished
	hud.done.visible = finished
	if not game:
		hud.subtitle.text = "%d × %d cells" % [board.level.grid.size.x, board.level.grid.size.y]
		hud.tell("This level has no puzzle")
		return
	var puzzle := board.level.puzzle
	hud.progress.share = game.moves().size() / float(puzzle.clues.size())
	hud.subtitle.text = "%d of %d stitched" % [game.moves().size(), puzzle.clues.size()]
	if in_section:
		hud.subtitle.text = "Section %d of %d" % [game.section + 1, puzzle.sections.size()]
	var praise := game.is_section_finished(game.section) if in_section else finished
	hud.tell(_advice(), Style.GOLD if praise else Style.CREAM)


func _advice() -> String:
	if game.is_finished():
		return "Finished! Every stitch is in its place"
	if game.section == Game.NONE:
		return "Choose a section to stitch"
	var own := Array(board.level.puzzle.sections[game.section].clues)
	var left_to_do := own.filter(func(clue: int) -> bool: return not game.move_of(clue).has_area()).size()
	if left_to_do == 0:
		return "This section is finished"
	return RULES if left_to_do == own.size() else "%d to go. Tap a rectangle to unpick it" % left_to_do
