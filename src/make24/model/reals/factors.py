"""Integers as products of powers, which is what lets roots cancel."""

from functools import cache, lru_cache
from math import log2


@cache
def _primes() -> list[int]:
    return [n for n in range(2, 1000) if all(n % d for d in range(2, min(n, 32)))]


@lru_cache(maxsize=4096)
def factor(number: int) -> tuple[tuple[int, int], ...]:
    """(base, exponent) pairs. Each base is a small prime, or is large and no perfect power."""
    found = []
    for prime in _primes():
        number, times = strip(number, prime)
        if times:
            found.append((prime, times))
        if number == 1:
            return tuple(found)
    times = 1
    for degree in _primes():
        while (
            number.bit_length() > 9 * degree and (root := _root(number, degree)) ** degree == number
        ):
            number, times = root, times * degree
    return (*found, (number, times))


def strip(number: int, base: int) -> tuple[int, int]:
    """What is left when `base` is divided out of `number`, and how often it went."""
    if number % base:
        return number, 0
    number, pairs = strip(number // base, base * base)
    return (number, 2 * pairs + 1) if number % base else (number // base, 2 * pairs + 2)


def _root(number: int, degree: int) -> int:
    """The root rounded down, by Newton's method from above."""
    shift = max(number.bit_length() // degree - 40, 0)
    root = int(2 ** (log2(number) / degree - shift) * (1 + 1e-9) + 1) << shift
    while (lower := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = lower
    return root
