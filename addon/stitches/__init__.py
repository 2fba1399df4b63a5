"""The stitches and cloths that an artist makes."""
