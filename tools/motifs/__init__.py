"""The drawings behind the samples and the pictures in the manual."""
