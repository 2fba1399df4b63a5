"""The shader sources, in the GLSL that both Blender and Godot take, and the buffers that they read."""
