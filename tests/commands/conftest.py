import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def make_blends(blender, tmp_path_factory):
    def make(job, *args):
        folder = tmp_path_factory.mktemp(job)
        blender.script(Path(__file__).with_name("make_blends.py"), job, folder, *args)
        return folder

    return make


@pytest.fixture(scope="session")
def studio(make_blends):
    return make_blends("studio")


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """Two of them, as each stitch takes a second to bake."""
    folder = tmp_path_factory.mktemp("samples")
    for name in ("flower.blend", "robin.blend"):
        shutil.copy(Path(__file__).parents[2] / "sample_blends" / name, folder)
    return folder
