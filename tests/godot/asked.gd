extends SceneTree
## Reads question.json from the folder that the command line names, and leaves answer.json there.

var folder := OS.get_cmdline_user_args()[0]


func _initialize() -> void:
	OS.low_processor_usage_mode = false
	await process_frame
	var question: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("question.json")))
	var answers := {}
	for topic: String in question:
		answers[topic] = await call(topic, question[topic])
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answers))
	quit()


## Gives the file's path.
func keep(image: Image, name: String) -> String:
	image.save_png(folder.path_join(name + ".png"))
	return folder.path_join(name + ".png")


static func listed(cells: Rect2i) -> Array[int]:
	return [cells.position.x, cells.position.y, cells.size.x, cells.size.y]
