"""Calls `main(ARGUMENT...)` of the module that the first argument names."""

import importlib
import os
import sys

# Neither this folder nor the working folder is searched, so no file can hide a standard module.
sys.path[0] = os.path.dirname(sys.path[0])
importlib.import_module(f"agon_platforms.{sys.argv[1]}").main(*sys.argv[2:])
