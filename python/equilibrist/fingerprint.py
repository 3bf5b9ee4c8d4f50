"""Tells whether a function is the one that drew some saved samples.

The fingerprint covers the function's code and all that the code can be seen to reach: defaults, closures, globals, the
user's other functions, classes and modules, and the state of objects. Comments and line numbers do not count, and an
installed library counts by its name and version. What a function reads from files or the environment cannot be seen;
for that the service asks some stored seeds again.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import io
import logging
import random
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from types import BuiltinFunctionType, CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())

ATOMS = (str, bytes, int, float, complex, bool, type(None))

# The state of these differs from one process to the next, and says nothing about the game.
STATELESS = (random.Random, io.IOBase, logging.Logger, Executor, threading.Thread)
STATELESS_MODULES = ("numpy.random", "multiprocessing", "distributed")

# Entries of a class that do not bear on what it does.
BOOKKEEPING = {"__dict__", "__doc__", "__firstlineno__", "__slotnames__", "__weakref__", "_abc_impl"}


def name_of(function: Any) -> str:
    while isinstance(function, functools.partial):
        function = function.func
    return str(getattr(function, "__qualname__", type(function).__qualname__))


def fingerprint(function: Any) -> str:
    digest = hashlib.sha256()
    # It holds each object, so that no other gets the same id.
    seen: dict[int, tuple[int, Any]] = {}
    stack = [function]
    while stack:
        value = stack.pop()
        if isinstance(value, bytes):
            digest.update(b"%d bytes" % len(value))
            digest.update(value)
        elif type(value) in ATOMS:
            digest.update(f"{hex(value) if type(value) is int else ascii(value)},".encode())
        elif id(value) in seen:
            digest.update(b"object %d," % seen[id(value)][0])
        else:
            # Whether two equal tuples are one object is an accident.
            if not isinstance(value, tuple):
                seen[id(value)] = (len(seen), value)
            parts = _parts_of(value)
            digest.update(f"{type(value).__qualname__} of {len(parts)},".encode())
            stack += parts
    return digest.hexdigest()[:32]


def _parts_of(value: Any) -> list[Any]:
    if type(value) in (list, tuple):
        return list(value)
    if type(value) in (dict, MappingProxyType):
        return list(value.items())
    if isinstance(value, set | frozenset):
        # A set's own order changes from one process to the next.
        return sorted(value, key=ascii)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
    if isinstance(value, FunctionType):
        return _parts_of_function(value)
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, BuiltinFunctionType):
        return [value.__qualname__, value.__self__]
    if isinstance(value, ModuleType):
        return _parts_of_module(value)
    if isinstance(value, type):
        if _is_library(value.__module__):
            return [value.__module__, value.__qualname__]
        return [value.__bases__, *(item for item in vars(value).items() if item[0] not in BOOKKEEPING)]
    if isinstance(value, property):
        return [value.fget]
    return _parts_of_object(value)


def _parts_of_function(function: FunctionType) -> list[Any]:
    parts: list[Any] = [function.__code__, function.__defaults__, function.__kwdefaults__, vars(function)]
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # The variable has no value yet.
            parts.append(cell.cell_contents)
    if not _is_library(function.__globals__.get("__name__")):
        names = sorted(set(_names_in(function.__code__)) & function.__globals__.keys())
        parts += [(name, function.__globals__[name]) for name in names]
    return parts


def _parts_of_module(module: ModuleType) -> list[Any]:
    if _is_library(module.__name__):
        return [module.__name__, str(vars(module).get("__version__"))]
    return [item for item in vars(module).items() if not item[0].startswith("__")]


def _parts_of_object(value: Any) -> list[Any]:
    """What pickling it would save, and the function that it wraps, as a cache or a compiler does."""
    kind = type(value)
    if isinstance(value, STATELESS) or str(kind.__module__).startswith(STATELESS_MODULES):
        return [kind]
    try:
        if hasattr(value, "__wrapped__") and _is_library(kind.__module__):
            return [kind, value.__wrapped__]
        recipe = value.__reduce_ex__(2)
        # The fourth and fifth parts iterate over a container's items.
        return [kind, *recipe[:3], *(list(items or ()) for items in recipe[3:5])]
    except Exception:
        return [kind, getattr(value, "__dict__", None)]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_library(module_name: str | None) -> bool:
    name = str(module_name)
    file = getattr(sys.modules.get(name), "__file__", None)
    if name == "__main__":
        return False
    return file.startswith(LIBRARY_FOLDERS) if file else name.partition(".")[0] in sys.stdlib_module_names
