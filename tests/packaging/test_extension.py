"""The zip that Blender builds from the checkout."""

import tomllib
import zipfile

import pytest

import manifest
from tambour import VERSION
from toolchain.drivers import succeeded

MANIFEST = tomllib.loads(manifest.MANIFEST.read_text(encoding="utf-8"))
LICENCES = {"LICENSE.md", "LICENSES/CC0-1.0.txt", "LICENSES/GPL-3.0-or-later.txt", "LICENSES/MIT.txt"}


@pytest.fixture(scope="module")
def built(blender, checkout):
    for stray in ("addon/scratch.py", "pipeline/old/__init__.py"):  # these look just like the product
        (checkout / stray).parent.mkdir(exist_ok=True)
        (checkout / stray).touch()
    succeeded(blender.run("--command", "extension", "build", cwd=checkout))
    return checkout / f"tambour-{MANIFEST['version']}.zip"


def test_the_manifest_lists_the_tracked_files():
    assert MANIFEST["build"]["paths"] == manifest.tracked_files(), "run python3 tools/manifest.py"


def test_the_extension_and_the_wheel_have_one_version():
    assert MANIFEST["version"] == VERSION


def test_the_zip_is_small_and_holds_the_product_alone(built, product):
    with zipfile.ZipFile(built) as archive:
        assert sorted(archive.namelist()) == sorted({"blender_manifest.toml", *LICENCES, *product})
    assert built.stat().st_size < 1_000_000


def test_the_zip_validates(blender, built):
    assert "Success" in succeeded(blender.run("--command", "extension", "validate", built)).stdout


def test_the_installed_zip_exports(blender, built, sample, tmp_path):
    (tmp_path / "user").mkdir()

    def command(*args):
        user = {"BLENDER_USER_RESOURCES": tmp_path / "user"}
        return blender.run("--background", "--command", *args, env=user, cwd=tmp_path)

    succeeded(command("extension", "install-file", "--repo", "user_default", "--enable", built))
    succeeded(command("tambour", "export", sample.name, "--out", "out"))
    assert zipfile.is_zipfile(tmp_path / "out" / f"{sample.stem}.hoop")
    assert command("tambour", "check", "missing.blend").returncode == 1
    assert command("tambour", "knit").returncode == 2
