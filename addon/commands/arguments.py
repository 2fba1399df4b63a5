"""The grammar of the commands. It needs no bpy, so the launcher checks a call before it starts Blender."""

import argparse
from collections.abc import Callable
from pathlib import Path

from ...pipeline import limits


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="tambour", description="Export, check and render embroidered artwork.")
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    export = command("export", "write a .hoop file for each artwork")
    check = command("check", "report the problems of each artwork and write nothing")
    for batch in (export, check):
        batch.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a .blend file, or a folder to search to any depth"
        )
    export.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")

    render = command("render", "draw a level to a PNG file")
    render.add_argument("source", type=Path, metavar="BLEND_OR_HOOP", help="a .blend or .hoop file")
    render.add_argument("--out", required=True, type=_png, metavar="PNG", help="the picture to write")
    render.add_argument(
        "--size", type=_count(limits.PICTURE_SIDE), default=1024, metavar="N", help="the longer side in pixels (1024)"
    )
    render.add_argument(
        "--frame",
        choices=("hoop", "grid"),
        default="hoop",
        help="hoop: the artwork with the cloth or wooden hoop around it (default); grid: exactly its cells",
    )
    render.add_argument("--engine", choices=("preview",), default="preview", help="preview: the viewport's shader")
    render.add_argument("--samples", type=_count(limits.SAMPLES), default=4, metavar="N", help="samples a pixel (4)")
    render.add_argument("--transparent", action="store_true", help="leave out the backdrop around a wooden hoop")
    return root


def _count(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {most}")
        return int(text)

    return parse


def _png(text: str) -> Path:
    if Path(text).suffix.lower() != ".png":
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .png")
    return Path(text)
