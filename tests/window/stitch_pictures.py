"""The screenshots of docs/making-stitches.md, in the way of manual_pictures.py."""

import bpy
from driving import call, in_viewport, move_mouse, press, viewport, wait
from manual_pictures import sample

import drafts

ops = bpy.ops.tambour


def stitch_tile(folder):
    yield from sample("flower")
    yield from call(ops.new_stitch, start="chain")
    yield from wait(3)


def stitch_settings(folder):
    yield from sample("flower")
    yield from call(ops.import_weave, filepath=str(drafts.write(folder / "Tartan.wif", drafts.tartan())))
    yield from call(ops.adjust_stitch, start="knit", name="Basket Knit", use=False)
    stitch = bpy.data.textures["Basket Knit"].tambour
    stitch.wales, stitch.courses, stitch.pattern = 8, 8, "kp kp pk pk"
    sidebar = next(region for region in viewport().regions if region.type == "UI")
    for _ in range(30):
        yield from press("WHEELDOWNMOUSE", (sidebar.x + 8, sidebar.y + 300))
    yield from wait(4)


def stitch_menu(folder):
    yield from sample("flower")
    yield from move_mouse(657, 700)
    with in_viewport():
        ops.new_stitch("INVOKE_DEFAULT")
    yield from wait(1)
    yield from press("LEFTMOUSE", (545, 620))
    yield from wait(0.5)
