extends Camera3D
## Looks straight down on the board, and glides so that a rectangle of it fills the part of the window left free.

const GLIDE_SECONDS := 0.7
## Pixels a cell: a small section is not blown up past the first, nor anything past the second.
const FRAMING_ZOOM := 72.0
const MOST_ZOOM := 260.0
## From this many, a cell is easy to hit.
const EASY_ZOOM := 60.0

## The rectangle of the viewport that no bar covers.
var window := Rect2(0, 0, 1, 1):
	set(free):
		window = Rect2(free.position, free.size.maxf(1))
		if is_inside_tree():
			_aim()
## The whole level, in cells. The view stays over it.
var limits := Rect2(0, 0, 1, 1)

var _framed := Rect2(0, 0, 1, 1)  # in cells
var _glide: Tween


func _init() -> void:
	projection = PROJECTION_ORTHOGONAL


## Sets the depth that is seen, for a level whose points stay within this box of their places.
func cover_heights(offsets: AABB) -> void:
	const CLEARANCE := 20.0
	position.z = offsets.end.z + CLEARANCE
	far = offsets.size.z + 2 * CLEARANCE


func frame(cells: Rect2, at_once := false) -> void:
	_stop()
	var lacking := (window.size / FRAMING_ZOOM - cells.size) / 2
	var target := cells.grow(maxf(minf(lacking.x, lacking.y), 0))
	if at_once:
		_show(target)
	else:
		_glide = create_tween().set_trans(Tween.TRANS_CUBIC).set_ease(Tween.EASE_IN_OUT)
		_glide.tween_method(_show, _framed, target, GLIDE_SECONDS)


## Whether all these cells are in view, and large enough to play.
func shows_well(cells: Rect2) -> bool:
	var extent := window.size / _zoom_to_fit(_framed)
	var in_view := Rect2(_framed.get_center() - extent / 2, extent)
	return not is_gliding() and _zoom_to_fit(_framed) >= EASY_ZOOM and in_view.encloses(cells)


func is_gliding() -> bool:
	return _glide != null and _glide.is_running()


func pan(pixels: Vector2) -> void:
	_place(_framed.get_center() - _in_cells(pixels), _framed.size)


## The point [param about] stays where it is.
func zoom(factor: float, about: Vector2) -> void:
	var least := minf(_zoom_to_fit(limits), _zoom_to_fit(_framed))
	factor = clampf(factor, least / _zoom_to_fit(_framed), MOST_ZOOM / _zoom_to_fit(_framed))
	_place(_framed.get_center() + _in_cells(about - window.get_center()) * (1 - 1 / factor), _framed.size / factor)


## The cells that can come into view past the limits, on any side.
func overreach() -> float:
	var screen := get_viewport().get_visible_rect().size
	return maxf(screen.x, screen.y) / minf(_zoom_to_fit(limits), FRAMING_ZOOM)


func _place(center: Vector2, extent: Vector2) -> void:
	_stop()
	_show(Rect2(center.clamp(limits.position, limits.end) - extent / 2, extent))


func _stop() -> void:
	if _glide:
		_glide.kill()


func _show(cells: Rect2) -> void:
	_framed = cells
	_aim()


func _aim() -> void:
	var screen := get_viewport().get_visible_rect()
	var center := _framed.get_center() + _in_cells(screen.get_center() - window.get_center())
	size = screen.size.y / _zoom_to_fit(_framed)
	position = Vector3(center.x, center.y, position.z)


func _zoom_to_fit(cells: Rect2) -> float:
	return minf(window.size.x / cells.size.x, window.size.y / cells.size.y)


func _in_cells(pixels: Vector2) -> Vector2:
	return Vector2(pixels.x, -pixels.y) / _zoom_to_fit(_framed)
