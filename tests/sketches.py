"""Small pictures with soft edges, drawn by Pillow in units of a cell with y up."""

import io

import numpy as np
from PIL import Image, ImageDraw

CELLS = 16
RED, GREEN, BLUE, YELLOW, INK, WHITE = 0xC82828, 0x28A03C, 0x2846C8, 0xF0C830, 0x181420, 0xFFFFFF

_FINE = 96  # pixels to a cell while drawing


class Sketch:
    def __init__(self, background=None):
        self._image = Image.new("RGBA", (CELLS * _FINE,) * 2, 0 if background is None else f"#{background:06x}")
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, corners, colour):
        self._pen.polygon(_pairs(corners), fill=f"#{colour:06x}")
        return self

    def disc(self, centre, radius, colour):
        return self.polygon(centre + radius * np.exp(2j * np.pi * np.arange(200) / 200), colour)

    def line(self, places, width, colour):
        self._pen.line(_pairs(places), fill=f"#{colour:06x}", width=round(width * _FINE), joint="curve")
        return self

    def pixels(self):
        return np.asarray(self._image.reduce(4))


def as_jpeg(pixels, quality):
    file = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file).convert("RGBA"))


def _pairs(places):
    return [(place.real * _FINE, place.imag * _FINE) for place in np.asarray(places, complex)]
