import pytest

import scenes
import tambour


@pytest.fixture(scope="session", autouse=True)
def registered():
    tambour.register()
    yield
    tambour.unregister()


@pytest.fixture(autouse=True)
def empty_file(registered):
    scenes.empty_file()


@pytest.fixture
def bitmap(tmp_path):
    """8 x 8, red on the left and blue on the right."""
    return scenes.write_png(tmp_path / "halves.png", scenes.halves())
