"""What people call themselves and their challenges."""

from unicodedata import category, normalize

from make24.model.errors import BadInput

MAX_NAME = 40  # characters

_JOINERS = "\u200c\u200d"  # Persian and emoji need them
# Controls, halves of emoji, and marks that are not seen but can turn the text around them.
_UNSEEN = ("Cc", "Cs", "Cf")


def tidied(given: str) -> str:
    """On one line, with nothing hidden in it."""
    line = " ".join(normalize("NFC", given).split())
    kept = "".join(c for c in line if c in _JOINERS or category(c) not in _UNSEEN)
    return normalize("NFC", " ".join(kept.split()).strip(_JOINERS + " "))


def read_title(given: str) -> str:
    if len(title := tidied(given)) > MAX_NAME:
        raise BadInput("challenge.long_name", most=MAX_NAME)
    return title


def read_name(given: str) -> str:
    if not (name := read_title(given)):
        raise BadInput("challenge.no_name")
    return name


def name_key(name: str) -> str:
    """The same for two names that a reader would take for one."""
    return "".join(c for c in normalize("NFKC", name).casefold() if c not in _JOINERS + " ")
