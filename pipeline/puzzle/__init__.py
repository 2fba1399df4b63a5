"""Shikaku on the stitched cells: solving, grading, generating, editing and playing. Start at model.py."""
