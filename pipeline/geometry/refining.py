"""Refining a swept mesh: where the normals of the triangles around a vertex vary, they are split in four.

This is red-green refinement (Bank, Sherman and Weiser, 1983). A triangle beside a split one is cut in two, which closes
the crack. That cut is taken back before each further round, so triangles keep their shape however deep it goes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..stitches.yarn import unit
from .surface import Spots, Tubes

ROUNDS = 4
_AROUND_FRAME = 1.25  # the frame's size times this is refined, for the shadows that fall into it
_WHOLE = -1  # in place of the vertex in the middle of an edge


@dataclass(frozen=True, eq=False)
class Sight:
    """A camera, and how closely a mesh must follow the true surface in its picture."""

    to_clip: Floats  # (4, 4) from cells
    width: int  # of the picture, in pixels
    error: float = 0.5  # pixels

    def allowed(self, positions: Floats) -> Floats:
        """The error in cells. It grows with the distance from the camera, and has no bound out of its sight."""
        x, y, _, w = self.to_clip[:, :3] @ positions.T + self.to_clip[:, 3:]
        seen = np.maximum(np.abs(x), np.abs(y)) < _AROUND_FRAME * w
        return np.asarray(np.where(seen, self.error * 2 * w / (self.width * np.linalg.norm(self.to_clip[0, :3])), np.inf))


def threshold_for(error: Floats, radius: Floats) -> Floats:
    """In radians. A chord that far from the normal at its end lies `radius * (1 - cos)` inside its circle."""
    return np.asarray(np.arccos(np.maximum(1 - error / radius, -1)))


class Refined(NamedTuple):
    spots: Spots
    positions: Floats
    triangles: Ints


Threshold = Callable[[Spots, Floats], Floats]  # radians, for vertices at those spots and positions


def refined(tubes: Tubes, threshold: Threshold, *, stride: int = 1, rounds: int = ROUNDS) -> Refined:
    spots, leaves = tubes.swept(stride)
    mesh = _Mesh(tubes, spots, leaves)
    for _ in range(rounds):
        triangles, leaf = mesh.closed()
        rough = variation(tubes, mesh.positions, triangles) > threshold(mesh.spots, mesh.positions)
        if not rough.any():
            break
        mesh.split(np.bincount(leaf, rough[triangles].any(axis=1), len(mesh.leaves)) > 0)
    return Refined(mesh.spots, mesh.positions, mesh.closed()[0])


def normals_of(tubes: Tubes, positions: Floats, triangles: Ints) -> Floats:
    first, second, third = (positions[corner] for corner in triangles.T)
    return unit(np.cross(tubes.between(first, second), tubes.between(first, third)))


def variation(tubes: Tubes, positions: Floats, triangles: Ints) -> Floats:
    """For each vertex, the largest angle between the normal of a triangle around it and their mean."""
    normals, corners = normals_of(tubes, positions, triangles), triangles.T.ravel()
    mean = unit(np.column_stack([np.bincount(corners, np.tile(part, 3), len(positions)) for part in normals.T]))
    least = np.ones(len(positions))
    np.minimum.at(least, corners, np.einsum("ctk,tk->ct", mean[triangles.T], normals).ravel())
    return np.asarray(np.arccos(least.clip(-1, 1)))


class _Mesh:
    """Triangles that have only ever been split in four. Neighbours differ by one split at most, on one edge."""

    def __init__(self, tubes: Tubes, spots: Spots, leaves: Ints) -> None:
        self.spots, self.positions, self.leaves = spots, tubes.at(spots), leaves
        self._tubes = tubes
        self._middles = np.full(leaves.shape, _WHOLE)  # of the edge from each corner to the next
        self._edges, self._edge_middles = np.array([np.iinfo(np.int64).max]), np.array([_WHOLE])  # sorted

    def closed(self) -> tuple[Ints, Ints]:
        """Triangles with no crack between them, and the leaf that each is from."""
        leaf, edge = np.nonzero(self._middles != _WHOLE)
        start, end, apex = (self.leaves[leaf, (edge + step) % 3] for step in range(3))
        middle, triangles = self._middles[leaf, edge], self.leaves.copy()
        triangles[leaf] = np.column_stack([start, middle, apex])
        halves = np.column_stack([middle, end, apex])
        return np.concatenate([triangles, halves]), np.concatenate([np.arange(len(triangles)), leaf])

    def split(self, chosen: Mask) -> None:
        """Those leaves, and any that could then not be closed by one cut."""
        while chosen.any():
            parents = self.leaves[chosen]
            self._add_middles(_edges_of(parents)[self._middles[chosen] == _WHOLE])
            (a, b, c), (ab, bc, ca) = parents.T, self._middle_of(_edges_of(parents)).T
            children = np.column_stack([a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca]).reshape(-1, 3)
            self.leaves = np.concatenate([self.leaves[~chosen], children])
            self._middles = self._middle_of(_edges_of(self.leaves))

            leaf, edge = np.nonzero(self._middles != _WHOLE)
            ends = self.leaves[leaf[:, None], (edge[:, None] + [0, 1]) % 3]
            twice = (self._middle_of(_key(ends, self._middles[leaf, edge, None])) != _WHOLE).any(axis=1)
            chosen = np.bincount(leaf, 1 + twice, len(self.leaves)) > 1

    def _add_middles(self, edges: Ints) -> None:
        edges = np.sort(edges)
        edges = edges[np.diff(edges, prepend=-1) != 0]
        new = self._tubes.halfway(self.spots, edges >> 32, edges & 0xFFFFFFFF)
        at = np.searchsorted(self._edges, edges)
        self._edges = np.insert(self._edges, at, edges)
        self._edge_middles = np.insert(self._edge_middles, at, len(self.positions) + np.arange(len(edges)))
        self.spots = Spots(*map(np.concatenate, zip(self.spots, new, strict=True)))
        self.positions = np.concatenate([self.positions, self._tubes.at(new)])

    def _middle_of(self, edges: Ints) -> Ints:
        at = np.searchsorted(self._edges, edges)
        return np.asarray(np.where(self._edges[at] == edges, self._edge_middles[at], _WHOLE))


def _edges_of(triangles: Ints) -> Ints:
    return _key(triangles, np.roll(triangles, -1, axis=1))


def _key(one: Ints, other: Ints) -> Ints:
    return np.asarray(np.minimum(one, other).astype(np.int64) << 32 | np.maximum(one, other))
