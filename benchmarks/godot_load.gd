extends SceneTree
## Godot's half of godot_load.py: `-- LEVEL`. It prints one line of JSON, with times in milliseconds.

const Board := preload("res://addons/tambour/board.gd")
const Game := preload("res://addons/tambour/game.gd")

const ROUNDS := 200


func _initialize() -> void:
	await process_frame
	var path := OS.get_cmdline_user_args()[0]
	var board := Board.new()
	root.add_child(board)
	var jobs := {
		"with_maps": func() -> void:
			board.maps = Board.Maps.new()
			board.open(path),
		"finished": func() -> void:
			board.open(path),
		"to_play": func() -> void:
			board.open(path)
			board.game = Game.new(board.level),
		"move": func() -> void:
			board.game.play(board.level.puzzle.solution[0])
			board.game.undo(),
	}
	var error := board.open(path)
	var results := {}
	for job: String in {} if error else jobs:
		results[job] = _measure(jobs[job], 10 if job == "with_maps" else ROUNDS)
	print(error if error else JSON.stringify(results))
	quit(1 if error else 0)


# The median time on the clock, and the mean time on the processor.
func _measure(job: Callable, rounds: int) -> Array[float]:
	var times: Array[float] = []
	var before := _processor_time()
	for _round in rounds:
		var start := Time.get_ticks_usec()
		job.call()
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	return [times[rounds >> 1], (_processor_time() - before) / rounds]


# Of all Godot's threads. Linux counts user and system time in hundredths of a second.
func _processor_time() -> float:
	var fields := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().get_slice(") ", 1).split(" ")
	return 10.0 * (fields[11].to_int() + fields[12].to_int())
