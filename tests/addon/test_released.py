import bpy

from released_files import FOLDER, assert_is_the_button, assert_is_the_sprig
from tambour.addon import stored, stored_puzzle
from tambour.addon.levels import build_level
from tambour.addon.stitches import shelf
from tambour.pipeline.puzzle.model import Rules


def test_data_version_1_opens_whole():
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "data-1.blend"))
    sprig = bpy.data.objects["Sprig"]
    assert_is_the_sprig(build_level(sprig).hoop)
    settings = stored.settings_of(sprig)
    assert (settings.level_name, settings.follows_bitmap, settings.light.probe_name) == ("sprig", True, "Sunset")
    assert stored.read_light(settings).panorama.max() > 1


def test_data_version_1_keeps_puzzles_pictures_and_own_stitches():
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "data-1-tools.blend"))
    button = bpy.data.objects["Button"]
    assert_is_the_button(build_level(button, puzzle=True).hoop)
    settings = stored.settings_of(button)
    assert (tuple(settings.picture.size), len(settings["traced_cells"])) == ((512, 512), 64)
    assert stored_puzzle.read_rules(settings) == Rules(seed=5, difficulty=1, smallest=2, largest=9)
    assert [part.locked for part in stored_puzzle.read_parts(settings)] == [False, True]
    own = {stitch.label: stitch for stitch in map(shelf.read, shelf.stitches())}
    assert {label: len(stitch.data) for label, stitch in own.items()} == {"Basket": 0, "My Chain": 22995, "Tartan": 724}
    assert (own["Basket"].base, own["Basket"].wales, own["Basket"].pattern) == ("knit", 8, "kp kp pk pk")
