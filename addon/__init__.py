"""All that touches bpy: stored data, reading, operators, panels, the preview and the commands."""
