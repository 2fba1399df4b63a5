"""A swatch of Peirce's knitted fabric as a watertight mesh. Lengths are in yarn diameters.

One repeat of the pattern is swept and refined as a ring of loops with no end. The fabric is that mesh, repeated.
"""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..arrays import Floats
from ..problems import TambourError
from ..stitches.knit import unjammed
from ..stitches.own import knit_pattern
from ..stitches.peirce import LOOP_POINTS, Gauge
from ..stitches.yarn import Yarn, distance_along, unit
from . import noise
from .refining import Refined, Sight, refined, threshold_for
from .skeins import Finish
from .solids import Solid
from .surface import Tubes
from .tubes import capped, check_triangles, grain_of

_STRIDE = 4  # points of a loop from one ring to the next, before refinement
_CELLS = 0.25  # for each diameter: the size that fibres and variation take the yarn to have
_APART = 512.0  # cells over which the courses' starts are strewn along the noise


@dataclass(frozen=True)
class Swatch:
    wales: int = 20
    courses: int = 20
    pattern: str = "k"
    wale_spacing: float = 4.0
    course_spacing: float = 3.5
    fullness: float = 1.0  # the section's width over the diameter that the loops leave room for
    flatness: float = 1.0  # its height over its width

    @property
    def size(self) -> Floats:
        return np.array([self.wales * self.wale_spacing, self.courses * self.course_spacing])


def repeat_of(swatch: Swatch) -> Tubes:
    """An endless tube for each course of the pattern, from the foot of the first wale's loop."""
    is_knit = np.array([list(course) for course in knit_pattern(swatch.pattern)]) == "k"
    try:
        gauge = Gauge(1, swatch.wale_spacing, swatch.course_spacing)
    except ValueError as error:
        least = np.sqrt(max(swatch.wale_spacing, 4) + 1)
        raise TambourError(
            str(error), f"Keep the wales at least 4 diameters apart, and the courses {np.ceil(least * 100) / 100:.2f}"
        ) from error
    courses, wales = is_knit.shape
    centre, period = unjammed(gauge, is_knit).reshape(courses, -1, 3) * [1, 1, swatch.flatness], wales * gauge.wale_spacing
    step = np.roll(centre, -1, axis=1) - np.roll(centre, 1, axis=1)
    step[:, [0, -1], 0] += period
    left = unit(np.cross([0, 0, 1], step.reshape(-1, 3)))
    line = np.arange(courses).repeat(wales * LOOP_POINTS)
    return Tubes(line, centre.reshape(-1, 3), left, np.full(len(line), swatch.fullness / 2), swatch.flatness, period)


def knitted(swatch: Swatch, sight: Sight, finish: Finish, color: Floats) -> Solid:
    """About the origin. All of it is as fine as its nearest loop in sight needs to be."""
    if not 1 <= min(swatch.wales, swatch.courses) <= max(swatch.wales, swatch.courses) <= limits.SWATCH_LOOPS:
        raise TambourError(f"A swatch has 1 to {limits.SWATCH_LOOPS} wales and courses", "Use numbers in that range")
    tubes, spacing = repeat_of(swatch), np.array([swatch.wale_spacing, swatch.course_spacing, 0])
    corner = (spacing - np.append(swatch.size, 0)) / 2
    middles = np.indices((swatch.wales, swatch.courses, 1)).reshape(3, -1).T * spacing + corner
    threshold = threshold_for(sight.allowed(middles).min(), tubes.radius[0])
    repeat = refined(tubes, lambda *_: threshold, stride=_STRIDE)
    loops = swatch.wales * swatch.courses
    check_triangles(len(repeat.triangles) * loops * LOOP_POINTS / len(tubes.line), "Use fewer loops, or allow a larger error")

    rows = [_course(tubes, repeat, number, swatch.wales) for number in range(min(len(tubes.sizes), swatch.courses))]
    yarn = Yarn(radius=_CELLS / 2, plies=1, fibre_twist=0.8)
    grains = [grain_of(yarn, turn, along * _CELLS).astype(np.float32) for _, _, along, turn in rows]
    parts, count = [], 0
    for course, start in enumerate(_APART * noise.chance(np.arange(swatch.courses))):
        lap, number = divmod(course, len(tubes.sizes))
        positions, triangles, along, _ = rows[number]
        shift = (corner + [0, lap * len(tubes.sizes) * swatch.course_spacing, 0]).astype(np.float32)
        parts.append((triangles + count, positions + shift, along * _CELLS + np.float32(start), grains[number] + np.float32([0, 0, start])))
        count += len(positions)
    triangles, positions, along, grain = map(np.concatenate, zip(*parts, strict=True))
    return Solid(finish, triangles, positions, np.broadcast_to(color, positions.shape), along, grain)


def _course(tubes: Tubes, repeat: Refined, number: int, wales: int) -> tuple[Floats, Floats, Floats, Floats]:
    """Positions and triangles, and each vertex's distance along the yarn and its turn round it."""
    (tube, way, turn), size, end = repeat.spots, tubes.sizes[number], wales * LOOP_POINTS
    triangles = repeat.triangles[tube[repeat.triangles[:, 0]] == number]
    # A triangle that closes the ring of loops has its corners at the start in the next repeat.
    in_next = (way[triangles] == 0) & (way[triangles].max(axis=1, keepdims=True) > size / 2)
    lap = np.arange(end // size + 1)[:, None]
    triangles = (triangles + (in_next + lap[..., None]) * len(way)).reshape(-1, 3)
    ways = (way + np.append(lap, len(lap))[:, None] * size).ravel()
    triangles = triangles[ways[triangles].max(axis=1) <= end]
    is_used = np.bincount(triangles.ravel(), minlength=len(ways)) > 0
    (lap, vertex), ways = np.divmod(np.flatnonzero(is_used), len(way)), ways[is_used]

    positions = repeat.positions[vertex] + np.outer(lap, [tubes.period, 0, 0])
    rim = np.select([ways == 0, ways == end], [0, 1], -1)
    positions, triangles, like = capped(positions, (np.cumsum(is_used) - 1)[triangles], rim)
    along = ways[like] * distance_along(tubes.centre[tubes.line == number])[-1] / (size - 1)
    return positions.astype(np.float32), triangles.astype(np.int32), along.astype(np.float32), turn[vertex[like]]
