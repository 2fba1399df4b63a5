import bpy

from released_files import FOLDER, assert_is_the_sprig
from tambour.addon import stored
from tambour.addon.levels import build_level


def test_data_version_1_opens_whole():
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "data-1.blend"))
    sprig = bpy.data.objects["Sprig"]
    assert_is_the_sprig(build_level(sprig).hoop)
    settings = stored.settings_of(sprig)
    assert (settings.level_name, settings.follows_bitmap, settings.light.probe_name) == ("sprig", True, "Sunset")
    assert stored.read_light(settings).panorama.max() > 1
