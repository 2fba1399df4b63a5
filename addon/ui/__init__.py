"""The sidebar tab and the menu entries."""
