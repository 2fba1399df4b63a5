import numpy as np
from skimage.color import deltaE_ciede2000, rgb2lab

from tambour.pipeline import color


def test_lab_and_the_difference_match_scikit_image():
    one, other = np.random.default_rng(1).integers(0, 256, (2, 5000, 3))
    other[:2500] = (one[:2500] + other[:2500] // 16 - 8).clip(0, 255)
    first, second = rgb2lab(one / 255), rgb2lab(other / 255)
    assert np.abs(color.to_lab(one / 255) - first).max() < 0.1
    errors = np.abs(color.difference(color.pack(one), color.pack(other)) - deltaE_ciede2000(first, second))
    assert np.quantile(errors, 0.999) < 0.1  # the formula jumps between opposite hues, where any rounding tips it
