"""From a Hoop to real yarn for a renderer: curves or tubes, the cloth and the wooden hoop. Start at needlework.py."""
