"""Grid regularisation: from any UV-mapped mesh to the points of a lattice."""
