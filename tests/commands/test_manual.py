"""The commands and the code that the manual shows."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def test_the_readmes_commands_and_the_formats_example_run(tambour, samples, tmp_path):
    shutil.copytree(samples, tmp_path / "sample_blends")
    shutil.copytree(CHECKOUT / "docs", tmp_path / "docs")
    calls = re.findall(r"^tambour (.*)$", (CHECKOUT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert [tambour(*shlex.split(call), cwd=tmp_path).returncode for call in calls] == [0] * 4
    assert (tmp_path / "robin.png").is_file()

    (example,) = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/format.md").read_text("utf-8"), re.DOTALL)
    done = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == "Rust\n"
