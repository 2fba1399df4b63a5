@tool
class_name TambourClues
extends Control
## Draws the numbers of a board's game over it, upright and sharp, in the theme's font.
##
## Let it cover the board's viewport. It shows the clues of the game's section, or of all unfinished sections.

const Board := preload("board.gd")
const Game := preload("game.gd")

const DARK := Color(0.13, 0.11, 0.12)
const LIGHT := Color(1, 0.99, 0.96)
## Luminances: a thread under the middle one takes light ink. Its disc is then no lighter than the first, and any
## other no darker than the last, which keeps a contrast of 5 to 1.
const DARK_DISC := 0.15
const MID_GREY := 0.3
const LIGHT_DISC := 0.45
## In cells. A clue fits its cell as far as these allow.
const LEAST_RADIUS := 0.3
const MOST_RADIUS := 0.38
## The size of a clue that has been stitched over.
const REMINDER := 0.58
const DISC_TEXELS := 128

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

var _disc := _disc_texture()
var _view := []  # all that decides where a cell is on the screen
var _places: Dictionary[int, Vector4] = {}  # of the clues drawn so far: middle and radius
var _placed_game := 0  # its instance ID


func _init() -> void:
	set_anchors_preset(PRESET_FULL_RECT)
	mouse_filter = MOUSE_FILTER_IGNORE
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS


func _process(_delta: float) -> void:
	var camera := _camera()
	var view := []
	if camera:
		view = [camera.get_camera_transform(), camera.get_camera_projection(), board.global_transform]
	if view != _view:
		_view = view
		queue_redraw()


func _draw() -> void:
	var camera := _camera()
	if not camera or not board.game:
		return
	var game := board.game
	if game.get_instance_id() != _placed_game:
		_placed_game = game.get_instance_id()
		_places.clear()
	draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse())
	var badges: Array[Badge] = []
	var sections := game.level.puzzle.sections
	for section: int in range(sections.size()) if game.section == Game.NONE else [game.section]:
		if not game.is_section_finished(section) and _is_legible(sections[section].bounds, camera):
			for clue in sections[section].clues:
				badges.append(_badge(clue, camera))
	var screen := get_viewport_rect()
	badges = badges.filter(func(badge: Badge) -> bool: return screen.grow(badge.radius).has_point(badge.centre))
	for badge in badges:  # all discs first, so that they are one batch
		_draw_disc(badge.centre, badge.radius * 1.04 + 1, DARK)
		_draw_disc(badge.centre, badge.radius, badge.color)
	for badge in badges:
		_draw_number(badge)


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


func _badge(clue: int, camera: Camera3D) -> Badge:
	var level := board.level
	var cell := level.puzzle.clues[clue]
	if clue not in _places:
		var middle := level.grid.middle(cell)
		var room := MOST_RADIUS
		for point in level.grid.rim(Rect2i(cell, Vector2i.ONE)):
			room = clampf(point.distance_to(middle), LEAST_RADIUS, room)
		_places[clue] = Vector4(middle.x, middle.y, middle.z, room)
	var place := _places[clue]
	var at := board.to_global(Vector3(place.x, place.y, place.z))
	var badge := Badge.new()
	badge.centre = camera.unproject_position(at)
	var share := REMINDER if board.game.move_of(clue).has_area() else 1.0
	badge.radius = maxf(share * place.w * _pixels_a_cell(at, camera), legible_radius)
	badge.color = _disc_color(level.color_at(cell))
	badge.text = str(level.puzzle.solution[clue].get_area())
	return badge


func _draw_disc(centre: Vector2, radius: float, color: Color) -> void:
	draw_texture_rect(_disc, Rect2(centre, Vector2.ZERO).grow(radius), false, color)


func _draw_number(badge: Badge) -> void:
	const HALF_A_DIGIT := 0.36  # its height, against the font's size
	var font := get_theme_default_font()
	var font_size := maxi(roundi(badge.radius * 4.5 / (2 + badge.text.length())), 1)
	var width := font.get_string_size(badge.text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var ink := LIGHT if badge.color.srgb_to_linear().get_luminance() < MID_GREY else DARK
	var start := badge.centre + Vector2(-width / 2, HALF_A_DIGIT * font_size)
	draw_string(font, start, badge.text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, ink)


static func _disc_color(thread: Color) -> Color:
	var linear := thread.srgb_to_linear()
	var luminance := linear.get_luminance()
	if luminance < MID_GREY:
		return linear.darkened(1 - DARK_DISC / maxf(luminance, DARK_DISC)).linear_to_srgb()
	return linear.lightened(maxf(LIGHT_DISC - luminance, 0) / (1 - minf(luminance, LIGHT_DISC))).linear_to_srgb()


static func _disc_texture() -> Texture2D:
	var disc := GradientTexture2D.new()
	disc.gradient = Gradient.new()
	disc.gradient.offsets = [0.96, 1]
	disc.gradient.colors = [Color.WHITE, Color.TRANSPARENT]
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2(0.5, 0.5)
	disc.fill_to = Vector2(1, 0.5)
	disc.width = DISC_TEXELS
	disc.height = DISC_TEXELS
	var image := disc.get_image()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


class Badge:
	var centre: Vector2
	var radius: float
	var color: Color
	var text: String
