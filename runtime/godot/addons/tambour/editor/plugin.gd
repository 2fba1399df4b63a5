@tool
extends EditorPlugin
## Packs levels into an exported game. The add-on's classes work without it, but Godot then hides them in Add Node.

const LevelPacker := preload("level_packer.gd")

var _packer := LevelPacker.new()


func _enter_tree() -> void:
	add_export_plugin(_packer)


func _exit_tree() -> void:
	remove_export_plugin(_packer)
