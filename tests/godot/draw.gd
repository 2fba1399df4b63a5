# Uploads the buffers that the test has written beside it, draws them once and saves picture.png.
extends SceneTree


func _initialize() -> void:
	var level: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://level.json"))
	var material := ShaderMaterial.new()
	material.shader = load("res://level.gdshader")
	for name: String in level.uniforms:
		var v: Array = level.uniforms[name]
		material.set_shader_parameter(name, Vector4(v[0], v[1], v[2], v[3]) if v.size() == 4 else Vector3(v[0], v[1], v[2]))
	for name: String in level.textures:
		material.set_shader_parameter(name, texture(name, level.textures[name]))

	var view := SubViewport.new()
	view.size = Vector2i(level.size, level.size)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(grid(material))
	view.add_child(camera(level.uniforms.grid_size[0]))
	root.add_child(view)
	for frame in 3:
		await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png("res://picture.png")
	quit()


func texture(name: String, shape: Array) -> Texture:
	var data := FileAccess.get_file_as_bytes("res://%s.raw" % name)
	var format := Image.FORMAT_RGBAF if name.ends_with("buffer") else Image.FORMAT_RGBA8
	if shape.size() == 3:
		return ImageTexture.create_from_image(Image.create_from_data(shape[1], shape[0], false, format, data))
	var layers: Array[Image] = []
	var size: int = shape[1] * shape[2] * 4
	for layer in int(shape[0]):
		layers.append(Image.create_from_data(shape[2], shape[1], false, format, data.slice(layer * size, (layer + 1) * size)))
	var array := Texture2DArray.new()
	array.create_from_images(layers)
	return array


func grid(material: Material) -> MeshInstance3D:
	var ids := FileAccess.get_file_as_bytes("res://ids.raw").to_int32_array()
	var unused := PackedVector3Array()
	unused.resize(ids[-1] + 1)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = unused
	arrays[Mesh.ARRAY_INDEX] = ids
	var node := MeshInstance3D.new()
	node.mesh = ArrayMesh.new()
	node.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	node.material_override = material
	node.extra_cull_margin = 1000
	return node


func camera(side: float) -> Camera3D:
	var node := Camera3D.new()
	node.set_orthogonal(side, 1, 100)
	node.position = Vector3(side / 2, side / 2, 50)
	return node
