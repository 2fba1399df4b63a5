"""The files that Tambour reads and writes."""
