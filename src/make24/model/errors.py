"""What can go wrong."""


class BadInput(ValueError):
    """Numbers, a target, rules or a file that cannot be used. The message names the cause."""


class Undecided(Exception):
    """The work could not be finished, so nothing is known. This never means "no solution"."""


class Undefined(ArithmeticError):
    """A step with no real value, such as a division by zero."""


def quoted(text: object, width: int = 30) -> str:
    """A user's text, made short and printable for a message."""
    shown = str(text)
    return repr(shown if len(shown) <= width else shown[:width] + "…")


def listed(names: list[str]) -> str:
    """One or more names for a sentence, as in "1, 2 and 3"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
