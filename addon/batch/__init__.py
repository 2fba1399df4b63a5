"""Exporting and checking many files, in Blenders that run as workers. Only `worker` and `background` import bpy."""
