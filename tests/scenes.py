"""Small scenes for the tests that run in Blender, made with Blender's own operators."""

import bpy
import numpy as np

from tambour.pipeline.formats import png

RED, GREEN, BLUE, CLEAR = (200, 40, 40, 255), (40, 160, 60, 255), (40, 70, 200, 255), (0, 0, 0, 0)


def empty_file():
    bpy.ops.wm.read_homefile(use_factory_startup=True, use_empty=True, load_ui=False)


def halves(left=RED, right=BLUE, size=8):
    """Pixels with rows from the bottom, as everywhere here."""
    pixels = np.zeros((size, size, 4), np.uint8)
    pixels[:, : size // 2], pixels[:, size // 2 :] = left, right
    return pixels


def write_png(path, pixels):
    path.write_bytes(png.encode(np.asarray(pixels, np.uint8)))
    return path


def texture(obj, image):
    material = bpy.data.materials.new("Textured")
    if material.node_tree is None:
        material.use_nodes = True
    node = material.node_tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    material.node_tree.links.new(node.outputs["Color"], shader.inputs["Base Color"])
    obj.data.materials.append(material)


def plain_grid(bitmap, subdivisions=2):
    """A stock grid with the bitmap in its material, one unit a cell, from (0, 0)."""
    image = bpy.data.images.load(str(bitmap))
    columns, rows = image.size
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=columns * subdivisions, y_subdivisions=rows * subdivisions, size=1)
    obj = bpy.context.object
    move(obj, (positions(obj) + np.array([0.5, 0.5, 0])) * (columns, rows, 1))
    texture(obj, image)
    return obj


def artwork(bitmap, **options):
    bpy.ops.tambour.add_from_bitmap(filepath=str(bitmap), **options)
    return bpy.context.object


def positions(obj):
    return np.array([vertex.co for vertex in obj.data.vertices])


def move(obj, places):
    obj.data.vertices.foreach_set("co", np.asarray(places, np.float32).ravel())
    obj.data.update()


def colors(hoop):
    """Each cell's colour as 0xRRGGBB, or -1 for bare cloth."""
    return np.array([*(thread.color for thread in hoop.threads), -1])[hoop.regions["thread"][hoop.cells]]


def code(pixel):
    return int.from_bytes(bytes(pixel[:3]))


def reopen(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))


def disc(size=200, centre=(0.5, 0.5), radius=0.35, inside=RED, outside=CLEAR):
    """An illustration: a disc with a soft edge. Its centre and radius are shares of the size."""
    y, x = np.indices((size, size)) + 0.5
    cover = (radius * size - np.hypot(x - centre[0] * size, y - centre[1] * size) + 0.5).clip(0, 1)[..., None]
    outside = (*inside[:3], 0) if outside == CLEAR else outside
    return np.rint(cover * inside + (1 - cover) * outside).astype(np.uint8)


def radii(hoop, centre):
    """Of the points between stitched cells and bare cloth, in cells."""
    inside = np.pad(np.kron(hoop.cells > 0, np.ones((hoop.lattice.subdivisions,) * 2)), 1)
    around = inside[1:, 1:] + inside[1:, :-1] + inside[:-1, 1:] + inside[:-1, :-1]
    x, y, _ = (hoop.lattice.places() + hoop.offsets)[:, around % 4 > 0]
    return np.hypot(x - centre[0], y - centre[1])
