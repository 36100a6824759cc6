"""As much of Cython's pure-Python mode as make24 uses. Uncompiled, none of it does anything."""

import builtins
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

Same = TypeVar("Same")

compiled = False
int = longlong = ulonglong = ushort = Py_ssize_t = builtins.int
bint = bool
double = float
Py_UCS4 = str


def _unchanged(function_or_class: Same) -> Same:
    return function_or_class


def _ignoring_options(*options: Any, **named: Any) -> Callable[[Same], Same]:
    return _unchanged


class _Lock(nullcontext[None]):
    """`nogil` is both a decorator and a context."""

    __call__ = staticmethod(_unchanged)


def declare(kind: Any, value: Any = None, **options: Any) -> Any:
    return value


def fused_type(*kinds: Any) -> Any:
    return Any


def cast(kind: Callable[[Any], Same], value: Any) -> Same:
    return kind(value)


cclass = cfunc = ccall = final = inline = no_gc = _unchanged
exceptval = freelist = _ignoring_options
gil = nogil = _Lock()
