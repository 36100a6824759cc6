"""Judging what the side that buzzed does on the cards."""

from make24.game.player.said import Said
from make24.game.progress import Progress
from make24.game.projector.actions import Answer
from make24.game.projector.state import Bout
from make24.game.round import Round
from make24.messages import Message
from make24.model.puzzle import Puzzle

_UNDECIDED = ("verdict.undecided", "verdict.claim_undecided")


def answer(bout: Bout, puzzle: Puzzle, action: Answer) -> None:
    """A slip, such as a tap that the rules forbid or text that cannot be read, costs only time."""
    if action.kind == "pass":
        miss(bout, Message("projector.passed"))
        return
    game = Round(puzzle, Progress(bout.moves), full_recap=False)
    reply = game.act(action.kind, action.move)
    assert reply is not None
    is_stated = isinstance(action.move, str) and not reply.unreadable
    if game.won:
        bout.winner, bout.answering, bout.said = bout.answering, None, None
        if game.progress.proved_unsolvable:
            bout.moves = []
    elif bout.moves and (verdict := game.board.verdict(game.board.position)) is not None:
        miss(bout, verdict.note)
    elif reply.kind != "wrong":
        bout.said = None
    elif is_stated and reply.message.code not in _UNDECIDED:
        is_claim = reply.message.code == "game.claim_is_as_dealt"  # which goes on to say "undo"
        told = Message("verdict.claim_wrong", target=puzzle.target) if is_claim else reply.message
        miss(bout, told)
    else:
        bout.said = Said("wrong", reply.message)


def miss(bout: Bout, why: Message) -> None:
    """The chance passes to the other side, with the cards as dealt."""
    assert bout.answering is not None
    bout.missed.append(bout.answering)
    bout.answering, bout.moves, bout.said = None, [], Said("wrong", why)
