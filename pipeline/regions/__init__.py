"""Regions: finding them, and choosing how each is stitched."""
