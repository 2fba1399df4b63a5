"""Moving an artwork's points: smoothing, relaxing, dragging and resizing."""
