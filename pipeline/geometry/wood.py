"""The wooden hoop and its clasp, in the proportions of wood.glsl. Lengths are in ring widths until they are placed."""

import numpy as np

from .. import wooden_hoop
from ..arrays import Floats
from ..artwork import Variation
from .ground import Ground
from .skeins import Finish
from .solids import Solid, joined, lofted

_WOOD = Finish("Wood", 0.65, 0, Variation(0.3, 3.0, 2, 0.5, 0), grain=0.9)
_BRASS = Finish("Brass", 0.2, 1, Variation(0.14, 1.0, 1, 0.5, 0), grain=0)
_WOOD_COLOR = np.array([0.58, 0.35, 0.15])
_BRASS_COLOR = np.array([0.66, 0.45, 0.15])
_TOP, _BOTTOM = 0.45, -1.3  # of the outer ring, from the cloth
_INNER_TOP = -0.5  # of the inner ring, which lies under the cloth
_GAP = 0.22  # half the opening under the clasp
_RING_STEPS = 256
_SIDES = 64  # of every section
_GRAIN = np.array([14.0, 14.0, 0.25])  # features a ring width: across, up and along
_SCREW_PLACE = 0.85, 0.1  # outside the ring, and above the cloth
_SCREW_PITCH = 0.125
_KNURLS = 32


def wooden_parts(ground: Ground) -> list[Solid]:
    radii = ground.hoop.setting.wooden_hoop
    if not radii:
        return []
    width, lattice = wooden_hoop.ring_width(radii), ground.hoop.lattice
    middle, inner = complex(lattice.columns, lattice.rows) / 2, np.divide(radii, width)

    def placed(finish: Finish, color: Floats, rings: Floats, grain: Floats) -> Solid:
        position = middle + (rings[..., 0] + 1j * rings[..., 1]) * width
        height = rings[..., 2] * width + ground.height_under(position)
        return lofted(finish, np.stack([position.real, position.imag, height], axis=-1), color, grain)

    gap, around = _GAP / inner[0], 2 * np.pi
    rings = (
        _bent(inner, _section(0, 1, _BOTTOM, _TOP, 0.26), np.linspace(gap, around - gap, _RING_STEPS)),
        _bent(inner, _section(-0.9, -0.02, _BOTTOM, _INNER_TOP, 0.2), np.linspace(0, around, _RING_STEPS)),
    )
    straps = (
        _bent(inner, _section(0.95, 1.13, -0.5, 0.3, 0.08), np.linspace(start, start + 2.4, 16) / inner[0])
        for start in (-2.65, 0.25)
    )
    clasp = (each + np.array([0, inner[1] + 1, 0]) for each in _clasp())
    return [
        joined([placed(_WOOD, _WOOD_COLOR, *ring) for ring in rings]),
        joined([placed(_BRASS, _BRASS_COLOR, part, part) for part in (*(strap for strap, _ in straps), *clasp)]),
    ]


def _section(near: float, far: float, low: float, high: float, rounding: float) -> Floats:
    """(_SIDES, 2): a rectangle with round corners, anticlockwise."""
    corner, step = np.divmod(np.arange(_SIDES), _SIDES // 4)
    angle = (corner + step / (_SIDES // 4 - 1)) * np.pi / 2
    centres = np.array([(far, high), (near, high), (near, low), (far, low)])
    inward = rounding * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    return np.asarray((centres + inward)[corner] + rounding * np.column_stack([np.cos(angle), np.sin(angle)]))


def _with_ends(rings: Floats) -> Floats:
    """Closed by flat ends. Their rims come twice, which keeps them sharp under smooth shading."""
    closed = rings[[0, 0, *range(len(rings)), -1, -1]]
    closed[[0, -1]] = closed[[0, -1]].mean(axis=1, keepdims=True)
    return np.asarray(closed)


def _bent(radii: Floats, section: Floats, angles: Floats) -> tuple[Floats, Floats]:
    """A section of (outward, up) swept round an ellipse, clockwise from its top. With the grain of each point."""
    on_ellipse = radii[0] * np.sin(angles) + 1j * radii[1] * np.cos(angles)
    outward = np.exp(1j * np.arctan2(radii[0] * np.cos(angles), radii[1] * np.sin(angles)))
    plan = on_ellipse[:, None] + outward[:, None] * section[:, 0]
    out, up, along = np.broadcast_arrays(section[:, 0], section[:, 1], angles[:, None] * radii[0])
    grain = np.stack([out + 0.08 * np.sin(0.4 * along), up, along], axis=-1) * _GRAIN
    return _with_ends(np.stack([plan.real, plan.imag, up], axis=-1)), _with_ends(grain)


def _along_x(x: Floats, sections: Floats) -> Floats:
    """Through (len(x), _SIDES, 2) sections of y and z."""
    return _with_ends(np.concatenate([np.broadcast_to(x[:, None, None], (len(x), _SIDES, 1)), sections], axis=-1))


def _clasp() -> list[Floats]:
    """From the top of the ring's outer edge: two lugs, a screw through them, and its knurled head."""
    angle = np.linspace(0, 2 * np.pi, _SIDES, endpoint=False)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    bevel, inset = np.array([-1, -0.85, -0.55, 0.55, 0.85, 1]), np.array([0.12, 0.04, 0, 0, 0.04, 0.12])
    lug = np.array([_section(each - 0.02, 1.38 - each, each - 0.4, 0.5 - each, 0.25 - each) for each in inset])
    turns = np.arange(-1.6, 1.8, _SCREW_PITCH / 2)
    screw = (0.155 + 0.02 * (-1) ** np.arange(len(turns)))[:, None, None] * circle + _SCREW_PLACE
    knurls = 1 + 0.03 * np.cos(_KNURLS * angle)[:, None]
    head = (0.52 - inset)[:, None, None] * circle * knurls + _SCREW_PLACE
    lugs = (_along_x(middle + 0.24 * bevel, lug) for middle in (-0.62, 0.62))
    return [*lugs, _along_x(turns, screw), _along_x(2.15 + 0.5 * bevel, head)]
