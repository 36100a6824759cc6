"""The whole show as one function: a state, an action and the time in; a state out."""

from copy import deepcopy
from dataclasses import replace

from make24.game.challenge.names import read_title
from make24.game.links import read_link
from make24.game.projector import actions, duel, slides
from make24.game.projector.state import MOST_SECONDS, Options, Show, Slide
from make24.messages import Message

SETTLE_SECONDS = 0.4  # a second press within so long is a bounce, or a key that is held
TIMER_STEP = 15  # seconds


def present(show: Show, action: actions.Action, now: float) -> Show:
    """`show` is not changed. An action meant for a screen that has gone is dropped."""
    show = deepcopy(show)
    _pass_time(show, now)
    match action:
        case actions.Control(kind="restart"):
            return Show(show.links, show.seen, show.options)
        case actions.Control():
            _control(show, action)
        case actions.Choose(options):
            _choose(show, options)
        case _ if action.position != show.position:
            pass
        case actions.Go() if show.is_blank:
            show.is_blank, show.settles_at = False, show.seen + SETTLE_SECONDS
        case actions.Go() if show.bout.answering is None:
            _go(show, action)
        case actions.Buzz(side) if show.can_buzz(side):
            bout, show.is_paused = show.bout, False
            bout.answering, bout.seconds_left, bout.said = side, show.options.answer_seconds, None
        case actions.Answer() if show.bout.answering is not None:
            _answer(show, action)
    return show


def _pass_time(show: Show, now: float) -> None:
    """The thinking timer stands while a side answers. Its end changes nothing."""
    passed, show.seen, bout = max(now - show.seen, 0), max(now, show.seen), show.bout
    if not show.is_ticking:
        return
    if bout.answering is None:
        show.seconds_left = max(show.seconds_left - passed, 0)
    elif passed < bout.seconds_left:
        bout.seconds_left -= passed
    else:
        duel.miss(bout, Message("projector.too_slow"))


def _control(show: Show, action: actions.Control) -> None:
    if action.kind == "blank":
        show.is_blank = not show.is_blank
    elif action.kind == "pause":
        if show.seconds_left or show.bout.answering is not None:
            show.is_paused = not show.is_paused
        else:
            _wind(show)
    elif action.kind in ("more", "less"):
        change = TIMER_STEP if action.kind == "more" else -TIMER_STEP
        show.seconds_left = min(max(show.seconds_left + change, 0), MOST_SECONDS)


def _choose(show: Show, options: Options) -> None:
    first, second = map(read_title, options.names)
    before, show.options = show.options, replace(options, names=(first, second))
    if options.thinking_seconds != before.thinking_seconds:
        _wind(show)
    if not options.is_duel and show.bout.answering is not None:
        show.bout.answering, show.bout.moves = None, []
    if not show.trail:
        _turn_to(show, slides.following(show))


def _go(show: Show, action: actions.Go) -> None:
    slide = show.slide
    if action.kind == "back":
        del show.trail[-1:]
        if show.slide.puzzle != slide.puzzle:
            _wind(show)
    elif show.seen < show.settles_at:
        show.settles_at = show.seen + SETTLE_SECONDS  # so a run of presses counts as one
    elif action.kind == "forward" or slide.stage == "ready":
        _turn_to(show, slides.following(show))
    elif action.kind == "next":
        _turn_to(show, slides.next_puzzle(show))
    elif slide.is_thinking:
        _turn_to(show, Slide("step", slide.puzzle))


def _answer(show: Show, action: actions.Answer) -> None:
    duel.answer(show.bout, read_link(show.link), action)
    if show.bout.winner is not None:
        _turn_to(show, Slide("step", show.slide.puzzle, slides.step_count(slides.solution(show))))


def _turn_to(show: Show, slide: Slide) -> None:
    if slide != show.slide:
        show.trail.append(slide)
        show.bout.said = None
    show.settles_at = show.seen + SETTLE_SECONDS
    if slide.stage == "puzzle":
        _wind(show)
    elif slide.stage == "step":
        show.bout.is_revealed = True


def _wind(show: Show) -> None:
    show.seconds_left, show.is_paused = show.options.thinking_seconds, False
