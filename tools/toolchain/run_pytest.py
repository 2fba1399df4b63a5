"""Runs inside Blender: `run_pytest.py PACKAGES [ARGUMENT...]` runs the pytest that lies in the folder PACKAGES."""

import importlib
import os
import signal
import sys

_, packages, *arguments = sys.argv
sys.path.insert(0, packages)
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # a system's Python may hold plug-ins for another pytest
signal.signal(signal.SIGINT, signal.default_int_handler)  # Blender keeps Ctrl+C to itself

importlib.import_module("bpy")  # as a module, it must come before gpu and mathutils
sys.exit(int(importlib.import_module("pytest").main(arguments)))
