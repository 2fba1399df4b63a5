"""Godot compiles the very sources that Blender does, and draws the same picture from the same buffers."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage.color import deltaE_cie76, rgb2lab

from tambour.pipeline import probe
from tambour.pipeline.formats import hoop_file, texels_file
from tambour.pipeline.shaders import buffers, sources
from tambour.pipeline.shaders.uniforms import uniforms
from tambour.pipeline.stitches import atlas

HERE = Path(__file__).parent
SIZE = 512


@pytest.fixture(scope="module")
def project(godot, tambour, tmp_path_factory):
    folder = tmp_path_factory.mktemp("godot")
    assert tambour("export", HERE.parents[1] / "sample_blends/flower.blend", "--out", folder).returncode == 0
    options = ("--frame", "grid", "--size", SIZE, "--samples", 1)
    assert tambour("render", folder / "flower.hoop", "--out", folder / "preview.png", *options).returncode == 0

    hoop = hoop_file.read(folder / "flower.hoop")
    textures = {
        "point_buffer": buffers.interleaved(hoop.offsets),
        "cell_buffer": buffers.cell_buffer(hoop.cells, hoop.regions["piece"][hoop.cells]),
        "region_buffer": buffers.region_buffer(hoop.regions, hoop.threads, hoop.stitches, hoop.setting),
        "contour_buffer": buffers.interleaved(hoop.contours),
        "light_probe": texels_file.read(folder / hoop.setting.probe, probe.SHAPE),
        "stitch_maps": np.stack([texels_file.read(folder / stitch.maps, atlas.SHAPE) for stitch in hoop.stitches]),
    }
    for name, array in (textures | {"ids": buffers.vertex_ids(hoop.lattice)}).items():
        array.tofile(folder / f"{name}.raw")
    shapes = {name: array.shape for name, array in textures.items()}
    level = {"size": SIZE, "uniforms": uniforms(hoop, fill=True)._asdict(), "textures": shapes}
    (folder / "level.json").write_text(json.dumps(level))

    declarations = (
        f"varying {'flat ' * kind.startswith('i')}{kind} spot_{name};" for name, kind in sources.VARYINGS.items()
    )
    host = (HERE / "level.gdshader").read_text().replace("DECLARE_VARYINGS", "\n".join(declarations))
    host = host.replace("WRITE_VARYINGS", sources.hand_over("spot_{0} = spot.{0};"))
    (folder / "level.gdshader").write_text(host.replace("READ_VARYINGS", sources.hand_over("spot.{0} = spot_{0};")))
    (folder / "shared.gdshaderinc").write_text(sources.source(sources.VERTEX + sources.FRAGMENT))
    (folder / "project.godot").write_text("config_version=5\n")
    shutil.copy(HERE / "draw.gd", folder)
    return folder


@pytest.mark.parametrize("renderer", ["gl_compatibility", "mobile"])
def test_godot_draws_what_the_preview_does(godot, project, renderer):
    (project / "picture.png").unlink(missing_ok=True)
    done = godot(
        "--path", project, "--rendering-method", renderer, "--audio-driver", "Dummy", "--script", "draw.gd", timeout=120
    )
    assert "ERROR" not in done.stderr, done.stderr
    assert ("Vulkan" in done.stdout) == (renderer == "mobile")
    drawn, preview = (
        rgb2lab(np.array(Image.open(project / name).convert("RGB"))) for name in ("picture.png", "preview.png")
    )
    assert deltaE_cie76(drawn, preview).mean() < 2
