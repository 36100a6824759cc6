"""What a column holds, judged by its name alone.

Letter case and punctuation make no difference, and a dotted name is judged by its last part.
"""

import re
from collections.abc import Iterable


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HAND = _set("numbers nums puzzles puzzle hand hands cards")
_BESIDE_HAND = _set("the your input given source starting available dealt card list")
_TARGET = _set("target targets goal goals")
_BESIDE_TARGET = _set("the your number numbers num no value total result sum to make")
_OUTCOME = _set("total result sum value answer make")
_CARD = _set("card number num no digit tile value c n x")
_ORDINALS = _set("first second third fourth fifth sixth")

_RESPONSE = _set(
    "response responses resps completion completions output outputs generation generations "
    "generated prediction predictions predicted predict pred reply replies samples choices "
    "messages conversation ys answer answers"
)
_AFTER_RESPONSE = _set("text texts content str raw")
_REFERENCE = _set(
    "gold golden expected reference ref true truth gt correct label target ideal oracle "
    "solution solutions rounds doc best"
)
_QUESTION = _set("prompt question problem instruction input query request system")
_PROSE = _set(
    "prompts questions instructions title heading task description note notes comment game text "
    "content context user kind type category variant mode"
)
_CHAT = _set("messages conversation conversations chat dialogue")
_EXCERPT = _set("answer answers filtered extracted parsed")
_SCORE = ("score", "scores", "reward", "rewards", "correct")  # the likeliest first

# Columns of numbers that are known to be something other than targets.
_BOOKKEEPING = _set(
    "id ids idx index unnamed rank row line no nr count n k order level difficulty score scores "
    "reward rewards correct solved solvable solutions rate amt time times seconds ms latency "
    "duration timestamp created date year week day page points marks grade class age seed step "
    "steps epoch iteration run trial attempt attempts sample samples round tokens toks length "
    "len size temperature top version status usage min max puzzle hand question problem"
)


def words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def _split(name: str) -> tuple[str, list[str]]:
    """What a field is nested in, and the words of its own name."""
    *outer, own = re.split(r"\.(?=[^\W\d])", name)
    return ".".join(outer), words(own)


def is_hand(name: str) -> bool:
    own = set(_split(name)[1]) - _BESIDE_HAND
    return bool(own) and own <= _HAND


def is_target(name: str) -> bool:
    own = set(_split(name)[1]) - _BESIDE_TARGET
    return bool(own) and own <= _TARGET


def hand_columns(names: Iterable[str]) -> list[list[str]]:
    """Each way that these names could give the hand: as one column, or as one column a card."""
    hands = []
    families: dict[tuple[str, str], list[str]] = {}
    for name in names:
        outer, own = _split(name)
        if is_hand(name):
            hands.append([name])
        elif family := _card_family(own):
            families.setdefault((outer, family), []).append(name)
    hands.sort(key=lambda hand: (hand[0].count("."), "cards" in words(hand[0])))
    return hands + [cards for cards in families.values() if len(cards) > 1]


def _card_family(own: list[str]) -> str | None:
    """What card1, card2 and so on have in common, so that x1, x2 and y are not one hand."""
    match own:
        case [stem, place] if stem in _CARD and re.fullmatch(r"\d\d?|[a-j]", place):
            return stem
        case [place] | [place, "card" | "number"] if place in _ORDINALS:
            return "first"
        case [letter] if re.fullmatch("[a-j]", letter):
            return "a to j"
        case [letter] if re.fullmatch("[w-z]", letter):
            return "w to z"
    return None


def is_response(name: str) -> bool:
    own = [word for word in _split(name)[1] if word not in _AFTER_RESPONSE and word.isalpha()]
    return bool(own) and own[-1] in _RESPONSE and not is_given(name)


def is_given(name: str) -> bool:
    """Whether it belongs to the question or to its reference answer."""
    return not (_REFERENCE | _QUESTION).isdisjoint(words(name))


def is_prose(name: str) -> bool:
    """Whether it says in words what the puzzle is, or how it is rightly solved."""
    said = words(name)
    if "model" in said and not _RESPONSE.isdisjoint(said):
        return False
    return is_given(name) or (not _PROSE.isdisjoint(said) and not is_response(name))


def is_chat(name: str) -> bool:
    return not _CHAT.isdisjoint(_split(name)[1])


def is_excerpt(name: str) -> bool:
    """Whether it is an answer that was taken out of a response, such as model_answer."""
    return not _EXCERPT.isdisjoint(_split(name)[1])


def may_be_reference(name: str) -> bool:
    """Data sets give these names to the reference answer, and logs to the model's."""
    return _split(name)[1] in (["answer"], ["answers"], ["final", "answer"], ["output"])


def is_score(name: str) -> bool:
    own = set(_split(name)[1]) - {"logged", "is"}
    return len(own) == 1 and own <= set(_SCORE)


def score_order(name: str) -> tuple[bool, int]:
    """Of several scores, the one to compare with comes first."""
    own = words(name)
    return "logged" not in own, min(_SCORE.index(word) for word in own if word in _SCORE)


def is_rules(name: str) -> bool:
    return words(name)[-1:] == ["rules"]


def is_faces(name: str) -> bool:
    return _split(name)[1] == ["faces"]


def is_bookkeeping(name: str) -> bool:
    """Whether it is an id, a count, a time or the like, and so no target."""
    said = words(name)
    if not _TARGET.isdisjoint(said) or said == ["n"] or _OUTCOME.intersection(said[-1:]):
        return False
    return name.strip() in ("", "#") or not _BOOKKEEPING.isdisjoint(said)
