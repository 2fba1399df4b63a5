"""A Hoop on the GPU, drawn in one call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUBatch, GPUIndexBuf, GPUShader, GPUTexture, GPUVertBuf, GPUVertFormat

from ...pipeline.arrays import Bytes, Floats, Ints
from ...pipeline.grid.lattice import Lattice
from ...pipeline.hoop import Hoop, LayerSource
from ...pipeline.shaders import buffers
from ...pipeline.shaders.uniforms import uniforms
from ...pipeline.stage import Stage
from .ink import Ink
from .shader import embroidery_shader
from .textures import filtered_texture, float_texture


@dataclass(frozen=True, eq=False)
class View:
    to_clip: Floats  # (4, 4) from the level's cells to clip space
    pixel_scale: float = 1.0  # under 1 where several samples make a pixel, for finer detail

    def eye(self) -> Floats:
        """In cells, with w = 1; for an orthographic view, the way to the eye with w = 0."""
        eye = np.linalg.solve(self.to_clip, [0.0, 0.0, -1.0, 0.0])
        return np.asarray(eye / eye[3] if self.to_clip[3, :3].any() else np.append(eye[:3], 0))


class Drawable:
    """`show` uploads only those buffers of a Hoop that differ from the last one's."""

    def __init__(self, layer_of: LayerSource, *, fill: bool = False) -> None:
        """With `fill`, the cloth fills the level's bounds rather than follow the grid's rim."""
        self._fill = fill
        self._points = Stage(lambda offsets: float_texture(buffers.interleaved(offsets)))
        self._contours = Stage(lambda contours: float_texture(buffers.interleaved(contours)))
        self._cells = Stage(lambda *cells: float_texture(buffers.cell_buffer(*cells)))
        self._regions = Stage(lambda *table: float_texture(buffers.region_buffer(*table)))
        self._maps = Stage(lambda stitches: filtered_texture(np.stack([layer_of(stitch) for stitch in stitches])))
        self._probe = Stage(filtered_texture)
        self._vertices = Stage(_empty_batch)
        self.textures: dict[str, GPUTexture] = {}
        self.inks: list[Ink] = []  # drawn over it

    def show(self, hoop: Hoop, probe: Bytes, pieces: Ints | None = None) -> None:
        """`pieces` gives each cell's move in a game in progress, 0 for none. Without it the level is finished."""
        self._batch = self._vertices(hoop.lattice)
        self._uniforms = uniforms(hoop, fill=self._fill)
        self.textures = {
            "point_buffer": self._points(hoop.offsets),
            "cell_buffer": self._cells(hoop.cells, hoop.regions["piece"][hoop.cells] if pieces is None else pieces),
            "region_buffer": self._regions(hoop.regions, hoop.threads, hoop.stitches, hoop.setting),
            "contour_buffer": self._contours(hoop.contours),
            "stitch_maps": self._maps(hoop.stitches),
            "light_probe": self._probe(probe),
        }

    def draw(self, view: View) -> None:
        """Opaque, with depth. It leaves the GPU's state as a draw handler finds it."""
        shader = embroidery_shader()
        self._bind(shader, view, self._uniforms.main_light, self.textures)
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.depth_mask_set(True)
        self._batch.draw(shader)
        gpu.state.depth_mask_set(False)
        gpu.state.depth_test_set("NONE")
        for ink in self.inks:
            ink.draw(view.to_clip, self.textures["cell_buffer"])

    def _bind(self, shader: GPUShader, view: View, light: Sequence[float], textures: Iterable[str]) -> None:
        shader.bind()
        shader.uniform_float("to_clip", view.to_clip.T.ravel().tolist())
        shader.uniform_float("eye_position", view.eye().tolist())
        shader.uniform_float("main_light", (*light, view.pixel_scale))
        shader.uniform_float("grid_size", self._uniforms.grid_size)
        shader.uniform_float("wooden_hoop", (*self._uniforms.wooden_hoop, 0))
        for name in textures:
            shader.uniform_sampler(name, self.textures[name])
        gpu.state.blend_set("NONE")
        gpu.state.face_culling_set("NONE")


def _empty_batch(lattice: Lattice) -> GPUBatch:
    """The shader needs only vertex IDs, but a batch needs a vertex buffer."""
    ids: Any = buffers.vertex_ids(lattice)
    layout = GPUVertFormat()
    layout.attr_add(id="unused", comp_type="F32", len=1, fetch_mode="FLOAT")
    unused: Any = np.zeros(ids.max() + 1, np.float32)
    vertices = GPUVertBuf(layout, len(unused))
    vertices.attr_fill("unused", unused)
    return GPUBatch(type="TRIS", buf=vertices, elem=GPUIndexBuf(type="TRIS", seq=ids))
