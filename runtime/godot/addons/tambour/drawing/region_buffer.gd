@tool
extends RefCounted
## A level's regions as the texture that the shader's `region_style` reads.

const Look := preload("../reading/look.gd")

const REGIONS_A_ROW := 256
const TEXELS_A_REGION := 7
const TILE_CELLS := 4.0
## Linear: even black thread reflects this much, or its stitches could not be seen.
const DARKEST := 0.0024
## Linear: brighter threads are left as they are.
const DARK := 0.05
## White is dimmed by this share, or its highlights would have no room to show.
const HEADROOM := 0.15


## [param layers] has the layer of each of the level's stitches.
static func image_of(look: Look, layers: PackedInt32Array) -> Image:
	var fibers: Array[Look.Fiber] = []
	fibers.assign(look.threads + [look.cloth])  # so that Look.NONE picks the cloth
	var dyes := PackedVector4Array(fibers.map(_dye))
	var texels := PackedVector4Array()
	for region in look.regions:
		var stitch := look.stitches[region.stitch]
		var habit := stitch.kind + 8 * int(region.blend != Look.NONE) + 16 * int(stitch.open) + 32 * region.stitch
		var first := fibers[region.thread]
		texels.append(Vector4(layers[region.stitch], habit, region.flow, region.padding))
		texels.append(Vector4(region.direction.x, region.direction.y, region.scale, first.metallic))
		texels.append(dyes[region.thread])
		texels.append(first.drift)
		texels.append(Vector4(region.center.x, region.center.y, region.reach, first.speckle))
		texels.append(dyes[region.blend])
		texels.append(Vector4(region.blend_start, region.blend_end, fibers[region.blend].metallic, 0))
	_describe_cloth(texels, look.cloth)
	var size := Vector2i(REGIONS_A_ROW * TEXELS_A_REGION, ceili(look.regions.size() / float(REGIONS_A_ROW)))
	var bytes := texels.to_byte_array()
	var unused := PackedByteArray()
	unused.resize(16 * size.x * size.y - bytes.size())
	return Image.create_from_data(size.x, size.y, false, Image.FORMAT_RGBAF, bytes + unused)


## An sRGB colour as the shader takes it.
static func linear(color: Color) -> Vector3:
	var decoded := color.srgb_to_linear()
	return Vector3(decoded.r, decoded.g, decoded.b)


# The cloth has no habit and is no fan, so those texels hold its own settings.
static func _describe_cloth(texels: PackedVector4Array, cloth: Look.Cloth) -> void:
	texels[0] = Vector4(texels[0].x, TILE_CELLS / cloth.tile.x, TILE_CELLS / cloth.tile.y, int(cloth.dyed))
	texels[4] = Vector4(int(cloth.varied != "weft"), int(cloth.varied != "warp"), cloth.yarns_a_cell, cloth.speckle)
	if cloth.dyed:
		var tint := (linear(cloth.color) + Vector3.ONE * DARKEST) / (linear(cloth.dyes) + Vector3.ONE * DARKEST)
		texels[2] = Vector4(tint.x, tint.y, tint.z, cloth.roughness)


# Linear colour and roughness.
static func _dye(fiber: Look.Fiber) -> Vector4:
	var color := linear(fiber.color)
	color = color.maxf(DARKEST * maxf(1 - color[color.max_axis_index()] / DARK, 0))
	color *= 1 - HEADROOM * color[color.min_axis_index()]
	return Vector4(color.x, color.y, color.z, fiber.roughness)
