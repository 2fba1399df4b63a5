"""Changing what the cells hold: strokes, the thread list, and what looks like a slip."""
