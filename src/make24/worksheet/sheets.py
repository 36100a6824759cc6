"""Which dealt puzzles go on a worksheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, islice
from typing import NamedTuple

from make24.game.chance import Chance
from make24.game.dealing import ANY, Dealer, Kind, decoys_among
from make24.game.dealt import DealtPuzzle
from make24.game.difficulty import FASTEST, rating
from make24.game.levels import COST_PLACES, LEVELS
from make24.game.skills import SKILLS
from make24.messages import Message
from make24.model.errors import BadInput
from make24.model.pool import read_count
from make24.worksheet.booklet import Booklet, Sheet
from make24.worksheet.examples import Examples, Identity, identity
from make24.worksheet.groups import Group, completed
from make24.worksheet.sharing import Seating, shared_out

MAX_PUZZLES = 200
MAX_VERSIONS = 200
_DEALT_FOR_EACH = 4  # of which a lone sheet keeps one, for an even spread


class _Ranked(NamedTuple):
    tier: tuple[int, ...]  # its skill and then its level, counted from the lowest
    effort: float  # its level, plus less than one for how slow it is
    puzzle: DealtPuzzle


@dataclass
class Worksheet:
    """`level` and `skill` are for every group that has none of its own. None is a rising mix."""

    dealer: Dealer
    count: int = 10
    versions: int = 1
    level: str | None = None
    unsolvable: float = 0
    skill: str | None = None
    groups: Sequence[Group] = ()
    example: bool = False
    prefer_whole: bool = False  # only a group whose skill is fractions gets any

    def __post_init__(self) -> None:
        read_count(self.count, "worksheet.count", 1, MAX_PUZZLES)
        read_count(self.versions, "worksheet.versions", 1, MAX_VERSIONS)
        self._decoys = decoys_among(self.count, self.unsolvable)

    def booklet(self) -> Booklet:
        printed: set[Identity] = set()
        groups = completed(self.groups, self.skill, self.level)
        dealers = list(map(self._dealer_for, groups))
        chosen = []
        for group, dealer in zip(groups, dealers, strict=True):
            chosen.append(self._group_versions(group, dealer, printed))
            printed.update(identity(puzzle) for version in chosen[-1] for puzzle in version)
        sheets = []
        for group, dealer, versions in zip(groups, dealers, chosen, strict=True):
            examples = Examples(dealer, printed) if self.example else None
            sheets += numbered(versions, group.name, examples)
        return Booklet(sheets, self.dealer.seed, bool(self.dealer.faces), bool(self.unsolvable))

    def with_notes(self) -> tuple[Booklet, list[Message]]:
        """The booklet, and what its teacher should be told."""
        booklet = self.booklet()
        note = sharing_note(booklet)
        return booklet, [note] if note else []

    def _dealer_for(self, group: Group) -> Dealer:
        if self.prefer_whole and group.skill != "fractions":
            return self.dealer.in_whole_steps()
        return self.dealer

    def _group_versions(
        self, group: Group, dealer: Dealer, printed: set[Identity]
    ) -> list[list[DealtPuzzle]]:
        kind = Kind(group.level, group.skill)
        if kind != ANY and self._decoys == self.count:
            raise BadInput("worksheet.only_decoys")
        try:
            solvable = self._stock(dealer, kind, printed, solvable=True)
            decoys = self._stock(dealer, ANY, printed, solvable=False)
        except BadInput as error:
            if group.name is None:
                raise
            raise BadInput("worksheet.in_group", name=group.name, cause=error.message) from None
        ranked = sorted(map(_ranked, solvable), key=lambda one: (one.tier, one.effort))
        unranked = [_Ranked((), 0, decoy) for decoy in decoys]
        chance = Chance(f"{dealer.seed} mix")
        orders = [list(chance.shuffled(self.count)) for _ in range(self.versions)]
        real = _placed(ranked, [sorted(order[self._decoys :]) for order in orders])
        false = _placed(unranked, [order[: self._decoys] for order in orders])
        sheets = [one | other for one, other in zip(real, false, strict=True)]
        return [[sheet[place] for place in range(self.count)] for sheet in sheets]

    def _stock(
        self, dealer: Dealer, kind: Kind, printed: set[Identity], *, solvable: bool
    ) -> list[DealtPuzzle]:
        """Enough puzzles for every version, or all there are. Other groups' are a last resort."""
        each = self.count - self._decoys if solvable else self._decoys
        needed = each * self.versions
        wanted = max(needed, each * _DEALT_FOR_EACH) if solvable else needed
        fresh: list[DealtPuzzle] = []
        used: list[DealtPuzzle] = []
        drawn = dealer.draw(kind, solvable=solvable)
        while len(fresh) < wanted and (puzzle := next(drawn, None)):
            (used if identity(puzzle) in printed else fresh).append(puzzle)
        stock = fresh + used[: max(0, needed - len(fresh))]
        if len(stock) < each:
            raise dealer.too_few(len(stock), each, kind, solvable=solvable)
        return stock


def numbered(
    versions: list[list[DealtPuzzle]], group: str | None, examples: Examples | None
) -> list[Sheet]:
    return [
        Sheet(
            puzzles,
            number if len(versions) > 1 else None,
            group,
            examples.for_sheet(puzzles) if examples else None,
        )
        for number, puzzles in enumerate(versions, 1)
    ]


def sharing_note(booklet: Booklet) -> Message | None:
    """A word to the teacher, if any puzzle is on two sheets."""
    holders = defaultdict(list)
    for number, sheet in enumerate(booklet.sheets):
        for puzzle in sheet.puzzles:
            holders[identity(puzzle)].append(number)
    in_common = Counter(pair for sheets in holders.values() for pair in combinations(sheets, 2))
    if not in_common:
        return None
    places, most = len(booklet.puzzles), max(in_common.values())
    return Message("worksheet.shared", different=len(holders), places=places, most=most)


def _ranked(puzzle: DealtPuzzle) -> _Ranked:
    rated = rating(puzzle)
    skill = rated.skill()
    rung, level = [*SKILLS, None].index(skill), [*LEVELS, None].index(rated.level)
    effort = level + 1 - FASTEST / rated.seconds
    return _Ranked((rung, level), round(effort, COST_PLACES), puzzle)


def _placed(stock: list[_Ranked], places: list[list[int]]) -> Iterator[dict[int, DealtPuzzle]]:
    """For each version, the puzzle at each of its places. Puzzles swap only within their tier."""
    seating = Seating()
    shares = shared_out([one.effort for one in stock], len(places), len(places[0]))
    for share, own_places in zip(shares, places, strict=True):
        free, seated = iter(own_places), {}
        for _, run in groupby(share, key=lambda index: stock[index].tier):
            tier = list(run)
            seated.update(seating.seat(tier, list(islice(free, len(tier)))))
        yield {place: stock[index].puzzle for place, index in seated.items()}
