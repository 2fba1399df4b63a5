import io

import numpy as np
import pytest
from PIL import Image, ImageOps

from tambour.pipeline.formats.picture_header import Header, read_header

PIXELS = np.random.default_rng(1).integers(256, size=(5, 9, 3), dtype=np.uint8)


def saved(kind, orientation=1, order="<", **options):
    exif, file = Image.Exif(), io.BytesIO()
    exif.endian, exif[0x010F], exif[0x0112] = order, "A maker", orientation
    Image.fromarray(PIXELS).save(file, kind, exif=exif, **options)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_as_pillow_turns_it(orientation, order):
    file = saved("JPEG", orientation, order, progressive=order == "<")
    header = read_header(file)
    assert header == Header(9, 5, orientation)
    turned = header.upright(np.asarray(Image.open(file))[::-1])
    assert np.array_equal(turned[::-1], ImageOps.exif_transpose(Image.open(file)))


def test_a_png_gives_its_size_and_other_or_damaged_files_give_none():
    assert read_header(saved("PNG")) == Header(9, 5)
    assert read_header(saved("TIFF")) == Header()
    whole = saved("JPEG").getvalue()
    assert {read_header(io.BytesIO(whole[:length])).width for length in range(300)} == {0, 9}
    assert [read_header(io.BytesIO(each)).cut_short for each in (whole[:-20], whole + b"more")] == [True, False]
