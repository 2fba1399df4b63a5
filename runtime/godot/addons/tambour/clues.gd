@tool
class_name TambourClues
extends Control
## Draws the numbers of a board's game over it, upright and sharp, in the theme's font.
##
## Let it cover the board's viewport. It shows the clues of the game's section, or of all unfinished sections.

const Badges := preload("drawing/badges.gd")
const Board := preload("board.gd")
const Game := preload("game.gd")

## In cells. A clue fits its cell as far as these allow.
const LEAST_RADIUS := 0.3
const MOST_RADIUS := 0.38
## The size of a clue that has been stitched over.
const REMINDER := 0.58

@export var board: Board:
	set(shown):
		if is_instance_valid(board):
			board.changed.disconnect(queue_redraw)
		board = shown
		if board:
			board.changed.connect(queue_redraw)
		queue_redraw()
## In pixels: no clue has a smaller radius. Where cells are too small to hold that, the clues are left out.
@export var legible_radius := 6.5

var _badges := Badges.new(self)
var _drawn_view := []
var _places: Dictionary[int, Vector4] = {}  # of the clues drawn so far: middle and radius
var _placed_game := 0  # its instance ID


func _init() -> void:
	set_anchors_preset(PRESET_FULL_RECT)
	mouse_filter = MOUSE_FILTER_IGNORE
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS


# A redraw that is queued when the camera has moved would come a frame late after a tween, which runs last of all.
func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(_follow_view)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(_follow_view)


func _draw() -> void:
	_drawn_view = _view()
	_badges.draw(_badges_in_view())


func _follow_view() -> void:
	if is_visible_in_tree() and _view() != _drawn_view:
		_draw()


# All that decides where a cell is on this control.
func _view() -> Array:
	var camera := _camera()
	if not camera:
		return []
	return [
		camera.get_camera_transform(),
		camera.get_camera_projection(),
		board.global_transform,
		board.get_viewport().get_visible_rect(),
		get_global_transform_with_canvas(),
	]


func _badges_in_view() -> Array[Badges.Badge]:
	var badges: Array[Badges.Badge] = []
	var camera := _camera()
	if not camera or not board.game:
		return badges
	var game := board.game
	if game.get_instance_id() != _placed_game:
		_placed_game = game.get_instance_id()
		_places.clear()
	var sections := game.level.puzzle.sections
	for section: int in range(sections.size()) if game.section == Game.NONE else [game.section]:
		if not game.is_section_finished(section) and _is_legible(sections[section].bounds, camera):
			for clue in sections[section].clues:
				var badge := _badge(clue, camera)
				if get_viewport_rect().grow(badge.radius).has_point(badge.center):
					badges.append(badge)
	return badges


func _camera() -> Camera3D:
	var shown := is_instance_valid(board) and board.is_inside_tree() and board.is_visible_in_tree()
	return board.get_viewport().get_camera_3d() if shown else null


func _is_legible(cells: Rect2i, camera: Camera3D) -> bool:
	var middle := board.level.grid.point(cells.get_center() * board.level.grid.subdivisions)
	return _pixels_a_cell(board.to_global(middle), camera) >= 2 * legible_radius


func _pixels_a_cell(at: Vector3, camera: Camera3D) -> float:
	if camera.is_position_behind(at):
		return 0
	var beside := at + camera.global_basis.x * board.global_basis.x.length()
	return camera.unproject_position(at).distance_to(camera.unproject_position(beside))


func _badge(clue: int, camera: Camera3D) -> Badges.Badge:
	var place := _place_of(clue)
	var at := board.to_global(Vector3(place.x, place.y, place.z))
	var share := REMINDER if board.game.has_move(clue) else 1.0
	var badge := Badges.Badge.new()
	badge.center = camera.unproject_position(at)
	badge.radius = maxf(share * place.w * _pixels_a_cell(at, camera), legible_radius)
	badge.thread_color = board.level.color_at(board.level.puzzle.clues[clue])
	badge.number = board.level.puzzle.number_of(clue)
	return badge


func _place_of(clue: int) -> Vector4:
	if clue not in _places:
		var cell := board.level.puzzle.clues[clue]
		var middle := board.level.grid.middle(cell)
		var room := MOST_RADIUS
		for point in board.level.grid.rim(Rect2i(cell, Vector2i.ONE)):
			room = clampf(point.distance_to(middle), LEAST_RADIUS, room)
		_places[clue] = Vector4(middle.x, middle.y, middle.z, room)
	return _places[clue]
