import errno
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import grids
from tambour.pipeline.formats import hoop_file, png, texels_file
from tambour.pipeline.formats.files import write_whole
from tambour.pipeline.formats.levels import Claims, LevelWriter, level_name
from tambour.pipeline.problems import TambourError
from tambour.pipeline.stitches import atlas
from tambour.pipeline.stitches.cache import StitchCache, maps_path
from tambour.pipeline.stitches.catalogue import BUILT_IN, STITCHES


def test_a_disk_that_fills_up_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def half_written(path, content):
        path.write_text("ha")
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "fox.hoop", b"old")
    monkeypatch.setattr(Path, "write_bytes", half_written)
    with pytest.raises(TambourError, match=r"fox\.hoop: No space left on device\. Free some space"):
        write_whole(tmp_path / "fox.hoop", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("fox.hoop", b"old")]


@pytest.mark.parametrize(
    ("object_name", "given", "alone", "name"),
    [
        ("Grid", "", True, "fox"),
        ("Grid.001", "", False, "fox-Grid.001"),
        ("Grid", " Renard doré ", False, "Renard doré"),
        ("../a/b", "", False, "fox-_._a_b"),
        ("Grid", "../../etc", True, "_._.._etc"),
        ("Grid", "C:\\x?", True, "C__x_"),
        ("Grid", "nul", True, "nul_"),
    ],
)
def test_a_levels_name_is_one_file_name_on_any_system(object_name, given, alone, name):
    assert level_name("fox", object_name, given, alone=alone) == name


def test_two_levels_cannot_share_a_path_even_by_letter_case_or_accents():
    claims = Claims()
    claims.claim(Path("a/Café.hoop"), "the first")
    with pytest.raises(TambourError, match="already taken by the first"):
        claims.claim(Path("a/cafe\u0301.hoop"), "the second")


def test_levels_share_their_maps_by_relative_paths_and_only_those_used_are_made(tmp_path):
    built, cache = grids.build_cells([[0, 1]], 1), StitchCache(tmp_path / "cache")
    for path in (tmp_path / "out/fox.hoop", tmp_path / "out/a/b/hen.hoop"):
        write_whole(tmp_path / "out" / maps_path(BUILT_IN["satin"]), b"damaged")
        LevelWriter(tmp_path / "out", cache.layer_of).write(built, path)
        hoop = hoop_file.read(path)
        assert np.array_equal(
            texels_file.read(path.parent / hoop.stitches[1].maps, atlas.SHAPE), cache.layer(BUILT_IN["satin"])
        )
        assert (path.parent / hoop.setting.probe).is_file()
    assert hoop.stitches[1].maps == "../../" + maps_path(BUILT_IN["satin"])
    assert sorted(path.name.split("-")[0] for path in (tmp_path / "out/maps").iterdir()) == ["linen", "probe", "satin"]
    assert len(list((tmp_path / "cache/maps").iterdir())) == 2


def test_a_damaged_cache_is_baked_again_and_one_that_cannot_be_written_still_serves(tmp_path):
    write_whole(tmp_path / maps_path(BUILT_IN["linen"]), b"junk")
    layer = StitchCache(tmp_path).layer(BUILT_IN["linen"])
    assert np.array_equal(texels_file.read(tmp_path / maps_path(BUILT_IN["linen"]), atlas.SHAPE), layer)
    assert np.array_equal(StitchCache(tmp_path / maps_path(BUILT_IN["linen"])).layer(BUILT_IN["linen"]), layer)


def test_every_stitch_and_a_cloth_fit_in_64_mb():
    assert (len(STITCHES) + 1) * np.prod(atlas.SHAPE) <= 64e6


def test_pillow_reads_a_png_as_it_was_given():
    pixels = np.random.default_rng(5).integers(256, size=(7, 5, 4), dtype=np.uint8)
    assert np.array_equal(Image.open(io.BytesIO(png.encode(pixels))), pixels[::-1])
