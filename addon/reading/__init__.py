"""From Blender data to an Artwork. Reading changes nothing that the artist could see or save."""
