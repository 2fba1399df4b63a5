"""Real threads as Blender's objects, materials, light and camera, and baking an artwork's maps."""
