"""`python -m tambour.launcher` is the same as `tambour`."""

import sys

from .cli import main

sys.exit(main())
