@tool
extends EditorPlugin
## The add-on's classes work without this. It is needed only to export a game.

const LevelPacker := preload("level_packer.gd")

var _packer := LevelPacker.new()


func _enter_tree() -> void:
	add_export_plugin(_packer)


func _exit_tree() -> void:
	remove_export_plugin(_packer)
