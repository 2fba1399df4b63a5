"""Tambour: embroidered puzzle artwork for Blender.

Importing this package needs no Blender: bpy is first imported on registering.
"""


def register() -> None:
    from .addon import registration

    registration.register()


def unregister() -> None:
    from .addon import registration

    registration.unregister()
