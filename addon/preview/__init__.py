"""Live embroidery in the 3D Viewport."""
