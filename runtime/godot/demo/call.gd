extends RefCounted
## The words after `--` on Godot's command line.

const USAGE := """usage: godot --path runtime/godot -- [FOLDER | LEVEL.hoop]
       godot --path runtime/godot -- LEVEL.hoop --out PNG [--size N] [--frame hoop|grid]"""
const MOST_PIXELS_A_SIDE := 8192

## A level or a folder, or empty.
var source := ""
## The picture to write, or empty to play.
var out := ""
var size := 1024
var only_grid := false
var wants_help := false
## What is wrong with the call, or empty.
var error := ""


func _init(arguments: PackedStringArray) -> void:
	var words := Array(arguments)
	var has_options := false
	while words and not error:
		var word: String = words.pop_front()
		if word in ["-h", "--help"]:
			wants_help = true
		elif word.begins_with("--"):
			has_options = true
			var option := word.split("=", true, 1)
			_take(option[0], option[1] if option.size() > 1 else words.pop_front() if words else "")
		elif source:
			error = "%s is one path too many" % word
		else:
			source = _from_working_folder(word)
	if has_options and not error and not (source and out):
		error = "a picture needs both LEVEL.hoop and --out"


func _take(option: String, value: String) -> void:
	match option:
		"--out":
			out = _from_working_folder(value)
			_require(value.get_extension().to_lower() == "png", "--out must end in .png")
		"--size":
			size = value.to_int() if value.is_valid_int() and value.length() < 10 else 0
			_require(size >= 1 and size <= MOST_PIXELS_A_SIDE, "--size must be from 1 to %d" % MOST_PIXELS_A_SIDE)
		"--frame":
			only_grid = value == "grid"
			_require(value in ["hoop", "grid"], "--frame must be hoop or grid")
		_:
			error = "there is no option " + option


func _require(holds: bool, otherwise: String) -> void:
	if not holds:
		error = otherwise


# Godot has moved into the project's folder by now, and only the shell's variable still knows where the user is.
static func _from_working_folder(path: String) -> String:
	if path.is_absolute_path():
		return path
	var folder := OS.get_environment("PWD") if OS.has_environment("PWD") else ProjectSettings.globalize_path("res://")
	return folder.path_join(path).simplify_path()
