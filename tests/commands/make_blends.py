"""Runs in Blender, without Tambour registered unless said: `make_blends.py JOB FOLDER [BITMAP...]`."""

import shutil
import sys
from pathlib import Path

import bpy
import numpy as np

import scenes
import tambour


def save(path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), **options)
    scenes.empty_file()


def plain_grids(folder, *bitmaps):
    for bitmap in map(Path, bitmaps):
        scenes.plain_grid(bitmap, subdivisions=1)
        save(folder / f"{bitmap.stem}.blend")


def studio(folder):
    """Sound files under levels/, and under bad/ one for each way of being broken."""
    bitmap = scenes.write_png(folder / "halves.png", scenes.halves())
    scenes.plain_grid(bitmap)
    save(folder / "levels/a/fox.blend")
    shutil.copy(folder / "levels/a/fox.blend", folder / "levels/a/fox.blend1")
    scenes.plain_grid(bitmap)
    save(folder / "levels/été 刺繍/Hen.blend", compress=True)
    (folder / "levels/été 刺繍/Hen.blend").rename(folder / "levels/été 刺繍/Hen.BLEND")
    bpy.ops.mesh.primitive_cube_add()
    save(folder / "levels/library.blend")
    broken(folder / "bad", bitmap)

    tambour.register()
    scenes.artwork(bitmap).name = "Day"
    scenes.artwork(bitmap).data.tambour.level_name = "night"
    save(folder / "levels/pair.blend")
    scenes.artwork(bitmap).data.tambour.wooden_hoop = True
    save(folder / "framed.blend")
    scenes.artwork(bitmap).data.tambour.level_name = "Same"
    scenes.artwork(bitmap).data.tambour.level_name = "same"
    save(folder / "bad/one_name.blend")


def broken(folder, bitmap):
    mesh = scenes.plain_grid(bitmap).data
    mesh.uv_layers.remove(mesh.uv_layers[0])
    save(folder / "no_uvs.blend")

    uvs = scenes.plain_grid(bitmap).data.uv_layers[0].uv
    for corner in range(4):
        uvs[corner].vector = uvs[corner + 8].vector
    save(folder / "overlap.blend")

    gone = scenes.write_png(folder / "gone.png", scenes.halves())
    scenes.plain_grid(gone)
    save(folder / "no_bitmap.blend")
    gone.unlink()

    obj = scenes.plain_grid(bitmap)
    scenes.move(obj, np.where(np.arange(17 * 17)[:, None] == 18, np.nan, scenes.positions(obj)))
    save(folder / "not_finite.blend")

    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.name = "Grid"
    scenes.texture(bpy.context.object, bpy.data.images.new("Large", 300, 300))
    save(folder / "too_large.blend")

    driver = scenes.plain_grid(bitmap).driver_add("scale", 0).driver
    driver.expression = f"open({str(folder / 'ran')!r}, 'w') and 1"
    save(folder / "script.blend")

    scenes.plain_grid(bitmap)
    save(folder / "gone.blend")
    with bpy.data.libraries.load(str(folder / "gone.blend"), link=True) as (_, wanted):
        wanted.objects = ["Grid"]
    bpy.context.scene.collection.objects.link(wanted.objects[0])
    save(folder / "no_library.blend")
    (folder / "gone.blend").unlink()

    scenes.plain_grid(bitmap)
    save(folder / "sound.blend")
    (folder / "cut_short.blend").write_bytes((folder / "sound.blend").read_bytes()[:3000])
    (folder / "empty.blend").touch()
    (folder / "pointer.blend").write_text("version https://git-lfs.github.com/spec/v1\n")


job, place, *rest = sys.argv[1:]
scenes.empty_file()
globals()[job](Path(place), *rest)
