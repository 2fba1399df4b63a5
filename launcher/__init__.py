"""The `tambour` program that pip installs: it finds Blender and runs a command in it."""
