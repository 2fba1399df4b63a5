"""Drawing a Hoop with the gpu module, in a viewport or to a picture."""
