"""Writing a render as PNG. Blender's own writer would need an Image in the user's file and its colour settings."""

import struct
import zlib

import numpy as np

from ..arrays import Bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGBA = 6  # PNG's colour type
_SUB = 1  # PNG's filter that stores each byte less the one a pixel to its left


def encode(pixels: Bytes) -> bytes:
    """(height, width, 4) sRGB pixels with straight alpha, rows from the bottom."""
    height, width, _ = pixels.shape
    rows = np.diff(pixels[::-1], axis=1, prepend=np.uint8(0)).reshape(height, -1)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, _RGBA, 0, 0, 0),
        b"sRGB\0",
        b"IDAT" + zlib.compress(np.insert(rows, 0, _SUB, axis=1).tobytes()),
        b"IEND",
    )
    return _SIGNATURE + b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
