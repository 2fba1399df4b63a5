extends RefCounted
## The player's progress: a small JSON file for each level, in Godot's user folder.

const Game := preload("../addons/tambour/game.gd")
const WholeFile := preload("whole_file.gd")

const FOLDER := "user://progress"


## [param section] is the one to go on with. Returns the error, or an empty string.
static func write(game: Game, section: int) -> String:
	var saved := {"game": game.save(), "section": section, "share": game.progress()}
	return WholeFile.write(_path_for(game.level.path), JSON.stringify(saved).to_utf8_buffer())


## Returns why the saved game was refused, or an empty string.
static func restore(game: Game) -> String:
	if not FileAccess.file_exists(_path_for(game.level.path)):
		return ""
	var saved := _read(game.level.path)
	var refusal := game.restore(saved.get("game"))
	if not refusal and saved.get("section") is float:
		game.section = int(saved.section)
	return refusal


## How much of a level has been stitched, from 0 to 1.
static func share_of(level_path: String) -> float:
	var share: Variant = _read(level_path).get("share")
	return clampf(share, 0, 1) if share is float else 0.0


static func _read(level_path: String) -> Dictionary:
	var json := JSON.new()
	var path := _path_for(level_path)
	var sound := FileAccess.file_exists(path) and json.parse(FileAccess.get_file_as_string(path)) == OK
	return json.data if sound and json.data is Dictionary else {}


static func _path_for(level_path: String) -> String:
	return FOLDER.path_join(level_path.simplify_path().md5_text() + ".json")
