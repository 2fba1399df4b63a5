"""The stated limits. Work past one is refused before it starts."""

CELLS_A_SIDE = 256
SUBDIVISIONS = 8
POINTS = 1_100_000
THREADS = 1024
PICTURE_SIDE = 8192  # pixels
SAMPLES = 256  # a pixel
