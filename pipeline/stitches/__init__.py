"""Stitches and cloths: from yarn paths to seamless depth maps and the maps that go with them."""
