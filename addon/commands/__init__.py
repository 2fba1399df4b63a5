"""The command line: `export`, `check` and `render`."""
