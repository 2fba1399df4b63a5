extends Node
## Starts the demo game, or draws a level to a file and quits.

enum Status { OK, FAILED, WRONG_CALL }

const Call := preload("call.gd")
const Snapshot := preload("../addons/tambour/snapshot.gd")
const WholeFile := preload("whole_file.gd")


func _ready() -> void:
	var words := Call.new(OS.get_cmdline_user_args())
	if words.wants_help:
		print(Call.USAGE)
		get_tree().quit(Status.OK)
	elif words.error:
		printerr("%s\nerror: %s" % [Call.USAGE, words.error])
		get_tree().quit(Status.WRONG_CALL)
	elif words.out:
		var error := await _write_picture(words)
		if error:
			printerr(error)
		else:
			print("%s: wrote %s" % [words.source, words.out])
		get_tree().quit(Status.FAILED if error else Status.OK)
	else:
		add_child(load("res://demo/app.gd").new(words.source))


func _write_picture(words: Call) -> String:
	var snapshot := Snapshot.new()
	add_child(snapshot)
	var error := snapshot.board.open(words.source)
	if error:
		return error
	if DisplayServer.get_name() == "headless":
		return "Godot draws nothing with --headless. Leave it out, and use xvfb-run where there is no screen."
	OS.low_processor_usage_mode = false
	var image := await snapshot.take(words.size, words.only_grid)
	return WholeFile.write(words.out, image.save_png_to_buffer())
