"""Run a Python script in Blender, in the background, with `tambour` importable and its arguments in sys.argv[1:]."""

import argparse
import subprocess
import sys
from pathlib import Path

from toolchain import blenders, steps


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    blenders.add_option(parser)
    parser.add_argument("script", type=Path, metavar="SCRIPT")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGUMENT")
    call = parser.parse_args()
    if not call.script.is_file():
        parser.error(f"{call.script} is not a file")
    blender = blenders.get(call.blender)
    return subprocess.call(blenders.script_command(blender, call.script, *call.arguments), env=blender.environment())


if __name__ == "__main__":
    with steps.plain_errors():
        sys.exit(main())
