"""The entry point that `tambour` and `blender --command tambour` share."""

from ...pipeline.picture.tracing import Options
from . import batch, render
from .arguments import parser
from .import_picture import import_picture
from .report import Report
from .solve import solve


def main(argv: list[str]) -> int:
    """The exit status: 0 when all went well, 1 when some input failed, 2 for a wrong call."""
    try:
        call = parser().parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    report = Report()
    if call.command == "export":
        batch.export(call.paths, call.out, report, puzzle=not call.no_puzzle)
    elif call.command == "check":
        batch.check(call.paths, report, puzzle=not call.no_puzzle)
    elif call.command == "solve":
        solve(call.file, report)
    elif call.command == "import":
        tracing = Options(
            call.cells, call.subdivisions, call.threads, (), call.smooth_pixel_art, call.stitch_background
        )
        import_picture(call.picture, call.out, tracing, call.palette, report, force=call.force)
    else:
        options = render.Options(call.size, call.frame, call.samples, call.transparent, call.unsolved, call.engine)
        render.render(call.source, call.out, options, report)
    return 1 if report.errors else 0
