"""The built-in stitches and cloths, by name. Nothing is laid or baked until it is asked for."""

from .counted import Cross
from .fills import LongAndShort, Satin
from .stitch import Stitch
from .weave import Weave
from .yarn import Yarn

_PLAIN_WEAVE = ((1, 0), (0, 1))
_FLAX = Yarn(radius=0.09, flatness=0.65, plies=1, fibres=22, fibre_twist=0.8, wander=0.9, hairiness=0.05, mottle=0.07)


def _by_name(*stitches: Stitch) -> dict[str, Stitch]:
    return {stitch.name: stitch for stitch in stitches}


STITCHES = _by_name(
    Stitch("satin", "Satin", "Smooth, glossy threads laid side by side from edge to edge", Satin()),
    Stitch(
        "long_and_short",
        "Long and Short",
        "Staggered stitches that fill large shapes and blend one colour into another",
        LongAndShort(),
    ),
    Stitch("cross", "Cross", "One cross in each cell", Cross(), whole=True, on_grid=True),
)

CLOTHS = _by_name(
    Stitch(
        "linen",
        "Linen",
        "A plain weave of slightly uneven threads",
        Weave(_FLAX, _PLAIN_WEAVE, threads_per_cell=5, unevenness=0.1, sway=0.008),
        on_grid=True,
    ),
)
