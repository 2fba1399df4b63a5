"""The numbers that real threads share with the preview. Each has the same name and value in the shader named above it.

A test holds them to that. Where real yarn needs another value to look alike, its own module has one.
"""

# buffers.glsl
REGION_TEXELS = 7  # of each region in the region buffer
TEXEL_SECOND_DYE = 5  # the one with the colour that it blends into

# flow.glsl
THREAD_PITCH = 1 / 7  # cells between satin threads
FAN_WIDEST = 1.3  # how much wider than usual a fan's threads grow before each becomes two
FAN_SMALLEST = 0.5  # cells: the radius of the innermost band

# ends.glsl
ROLL = 0.22  # cells over which a thread rolls down into the cloth
FABRIC_ROLL = 0.36  # and the edge of a fabric rolls under

# pieces.glsl and spot.glsl
PILLOW_SLOPE = 0.7  # at the outline, for a padding of 1
PILLOW_REACH = 1.5  # cells from the outline over which a pillow flattens

# dye.glsl and fuzz.glsl
BLEND_STEPS = 4  # from one thread's colour to the other's
WOOLLY = 0.7  # the roughness from which a thread has hairs

# wood.glsl, in ring widths
UNDER_RING = 0.9  # the inner ring, over which the cloth is stretched
RING_HEIGHT = 0.45  # of the outer ring, above the cloth
RING_GAP = 0.22  # half the opening under the clasp
BRASS = (0.66, 0.45, 0.15)  # linear

# lighting.glsl
SHOULDER = 0.88  # the brightness above which highlights are compressed

# These stand in the shaders as bare numbers, in the functions that are named.
FIRST_DYE_TEXEL = 2  # region_style: the texel with a region's own colour
INTERLEAVING = 0.25  # blend_threads: the share of a blend over which stitches stray into another step
SPECKLE_LENGTH, KINK_LENGTH = 0.07, 0.3  # vary_shade: cells of a small segment, in soft thread and in metal
UNDER_TURN = -0.6 + 0.8j  # stitched_surface: what turns the layer under a pile of whole stitches
WANDER = 0.05  # cloth_wander: cells by which the cloth strays
WANDER_WAVES = ((0.037, 0.131), (0.113, -0.043))  # and for its x and its y, the waves a cell along x and y
ROLL_OVER = 0.45  # in_wooden_hoop: ring widths inside the wood from which the cloth rolls down
WHITENING = 0.2  # tone_mapped: how fast a highlight pales with the brightness that it loses
