"""Prints public names of the package `agon` with their parameters, one a line.

python_api.py MODULE...    all that those modules offer
python_api.py              the names on standard input, with "NAME is gone" for a missing one
"""

import dataclasses
import importlib
import inspect
import pkgutil
import re
import sys
import typing

SPECIAL = {"__len__", "__contains__", "__copy__", "__deepcopy__"}


def is_ours(value):
    return getattr(value, "__module__", "").startswith("agon.")


def members(kind):
    """The public members of a class, with those that it inherits from Agon's classes."""
    names = {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}
    names |= set(fields(kind))
    return sorted(name for name in names if not name.startswith("_") or name in SPECIAL)


def fields(kind):
    is_data = dataclasses.is_dataclass(kind)
    return [field.name for field in dataclasses.fields(kind)] if is_data else []


def names_in(module_name):
    module = importlib.import_module(module_name)
    constants = re.findall(r"^([A-Z_]+)(?::.+)? = ", inspect.getsource(module), re.MULTILINE)
    own = [
        name
        for name, value in vars(module).items()
        if not name.startswith("_")
        and (name in constants or getattr(value, "__module__", "") == module_name)
        and not isinstance(value, typing.TypeVar)
    ]
    for name in sorted({*own, *getattr(module, "__all__", [])}):
        yield f"{module_name}.{name}"
        value = getattr(module, name)
        if inspect.isclass(value) and value.__module__ == module_name:
            yield from (f"{module_name}.{name}.{member}" for member in members(value))


def line_of(name):
    owner_name, _, last = name.rpartition(".")
    try:
        owner = pkgutil.resolve_name(owner_name)
        if last in fields(owner):
            return name
        value = getattr(owner, last)
    except (ImportError, AttributeError):
        return f"{name} is gone"
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return name
    signature = inspect.signature(value)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return f"{name}{inspect.Signature(bare)}"


if __name__ == "__main__":
    listed = [name for module in sys.argv[1:] for name in names_in(module)]
    for name in listed or sys.stdin.read().split():
        print(line_of(name))
