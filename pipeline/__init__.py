"""From plain arrays to a built level, in Python and numpy. Nothing here imports bpy."""
