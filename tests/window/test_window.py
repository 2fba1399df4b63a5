"""The scenarios of scenarios.py, in one window. Each leaves a screenshot, last.png, in the temporary folder."""

import json
import re
from pathlib import Path

import pytest

SCENARIOS = Path(__file__).with_name("scenarios.py")


@pytest.fixture(scope="module")
def failures(request, blender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("window")
    names = [item.callspec.params["name"] for item in request.session.items if item.module is request.module]
    blender.window(SCENARIOS, folder, *names, timeout=600)
    return json.loads((folder / "results.json").read_text())


@pytest.mark.parametrize("name", re.findall(r"^def (test_\w+)", SCENARIOS.read_text(), re.MULTILINE))
def test_in_a_window(failures, name):
    if failures[name]:
        pytest.fail(failures[name], pytrace=False)
