"""The scenarios of each *_scenarios.py, in one window. Each leaves a screenshot, last.png."""

import json
import os
import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
SCENARIOS = [
    f"{path.stem}.{name}"
    for path in sorted(FOLDER.glob("*_scenarios.py"))
    for name in re.findall(r"^def (test_\w+)", path.read_text(), re.MULTILINE)
]


@pytest.fixture(scope="module")
def failures(request, blender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("window")
    names = [item.callspec.params["name"] for item in request.session.items if item.module is request.module]
    seconds = 600 + 6 * int(os.environ.get("TAMBOUR_STEPS", "0"))
    print(blender.window(FOLDER / "run_scenarios.py", folder, *names, timeout=seconds).stdout)
    return json.loads((folder / "results.json").read_text())


@pytest.mark.parametrize("name", SCENARIOS)
def test_in_a_window(failures, name):
    if failures[name]:
        pytest.fail(failures[name], pytrace=False)
