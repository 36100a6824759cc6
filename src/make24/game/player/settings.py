"""What a player has asked to be dealt."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from make24.game.board import check_playable
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.game.levels import Level, Scale, natural_pool
from make24.game.links import preset_of
from make24.game.skills import Skill
from make24.model.cards import FACES, Hand, number_text
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import adjusted, switched_on
from make24.search.deadline import Deadline

MAX_DEALT_CARDS = 6  # on the page; a result's token numbers the joins of so many, so it is fixed
DECOY_SHARE = 0.2
PATIENCE = 5  # seconds to find a puzzle
SCALE_SECONDS = 1.5  # to find where the levels part; only the uncompiled engine needs longer


@dataclass(frozen=True)
class Settings:
    """As the options of `make24 play`. What is blank is as the rules have it."""

    rules: str = "standard"
    ops: str = "+ - * /"
    whole: bool = False
    subset: bool = False
    cards: str = ""
    faces: Literal["ten", "rank"] | None = None
    size: int | None = None
    unique: bool = False
    target: str = ""
    level: Level | None = None
    skill: Skill | None = None
    decoys: bool = False

    @property
    def decoy_share(self) -> float:
        return DECOY_SHARE if self.decoys else 0

    def dealer(self, seed: str = "", avoid: tuple[Hand | str, ...] = ()) -> Dealer:
        rules = adjusted(self.rules, self.ops, whole=self.whole, subset=self.subset)
        check_playable(rules)
        return Dealer(
            seed,
            cards=self.cards.strip() or None,
            faces=self.faces,
            size=self.size,
            unique=self.unique,
            target=self.target.strip() or None,
            rules=rules,
            exclude=[(hand, None) for hand in avoid],
            patience=PATIENCE,
        )

    def deal(self, seed: str, avoid: tuple[str, ...]) -> DealtPuzzle:
        """A hand to avoid is dealt only when there is no other."""
        for hands in dict.fromkeys([avoid, avoid[-1:], ()]):
            dealer = self.dealer(seed, hands)
            dealer.scale = scale_of(self)
            if puzzle := next(dealer.stream(self.level, self.decoy_share, self.skill), None):
                return puzzle
        raise BadInput(
            "player.no_puzzle_of_kind" if self.level or self.skill else "player.no_puzzle"
        )

    def deals_as(self, other: "Settings") -> bool:
        """Whether they ask for the same, however it is written."""
        return self == other or self._meaning() == other._meaning()

    def _meaning(self) -> object:
        dealer = self.dealer()
        pools = [(pool.cards, pool.copies, pool.size) for pool in dealer.pools]
        ends = dealer.targets[0], dealer.targets[-1]
        targets = ends if ends[0] == ends[1] else dealer.targets
        return pools, targets, dealer.rules, self.faces, self.level, self.skill, self.decoys


def scale_of(settings: Settings) -> Scale:
    """Its levels take longer to find than a puzzle does, so one is kept for each pool."""
    return _pool_scale(replace(settings, level=None, skill=None, decoys=False))


def scale_for(puzzle: Puzzle) -> Scale:
    """That of the pool that it was dealt from, or else of its kind."""
    own: Scale | None = getattr(puzzle, "scale", None)
    return _estimated(own) if own else scale_of(settings_like(puzzle))


@lru_cache
def _pool_scale(settings: Settings) -> Scale:
    return _estimated(settings.dealer().scale)


def _estimated(scale: Scale) -> Scale:
    scale.estimate(Deadline(SCALE_SECONDS))
    return scale


def settings_like(puzzle: Puzzle) -> Settings:
    """Those that deal more of a lone puzzle's kind."""
    cards, targets = natural_pool(puzzle)
    has_faces = puzzle.faces != "rank" or not FACES["rank"].keys().isdisjoint(puzzle.labels)
    return Settings(
        rules=puzzle.rules.name or "standard",
        ops=" ".join(puzzle.rules.ops),
        whole=puzzle.rules.whole,
        subset=switched_on(puzzle.rules, preset_of(puzzle.rules))["subset"],
        cards=f"{cards[0]}-{cards[-1]}" if cards else "",
        faces=("ten" if puzzle.faces == "ten" else "rank") if has_faces else None,
        size=len(puzzle.numbers),
        target=number_text(puzzle.target) if len(targets) == 1 else "",
    )
