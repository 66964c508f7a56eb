"""Gives a bot the names that Botzone's Python 3.6 and its NumPy have, and newer ones lack."""

import collections
import collections.abc
import sys
import time
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any


class NumpyAliases:
    """Adds them when NumPy is imported, since importing it here would cost every bot time."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name) if name == "numpy" else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_with_aliases(numpy: Any) -> None:
                load(numpy)
                aliases = {kind.__name__: kind for kind in (bool, int, float, complex, object, str)}
                aliases |= {"bool8": numpy.bool_, "float_": numpy.float64, "Inf": numpy.inf}
                for alias, value in aliases.items():
                    vars(numpy).setdefault(alias, value)

            spec.loader.exec_module = load_with_aliases
        return spec or None


sys.meta_path.insert(0, NumpyAliases())
vars(time).setdefault("clock", time.process_time)
for abstract in collections.abc.__all__:
    vars(collections).setdefault(abstract, getattr(collections.abc, abstract))
