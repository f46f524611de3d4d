"""The DM's allowances to one player, who is told of each."""

from datetime import date

from processor.engine.messages import Message, Refusal, say
from processor.office import deadlines, outbox, players, submissions
from processor.office.game import Transaction
from processor.store import submissions as stored
from processor.store.players import Player


def record(tx: Transaction, player: Player, until: date | None, why: str = "") -> Message:
    return _tell(tx, player, note(tx, player, until, why))


def note(tx: Transaction, player: Player, until: date | None, why: str) -> Message:
    """A steward plays any turn that closes by that day. With no day, the player is back.

    Gives what the player should be told.
    """
    players.change(tx, player, why, away_until=until)
    deadline = deadlines.worded(tx, player)
    if until is None:
        return say("command.back", seat=player.seat, deadline=deadline)
    facts = {"day": deadlines.day_of(until), "covered": deadlines.is_away(tx, player)}
    return say("command.away", seat=player.seat, deadline=deadline, **facts)


def excuse(tx: Transaction, player: Player, why: str = "", *, last: bool = False) -> Message:
    """The turn in play, or the `last` miss that was counted, which undoes a drop for it."""
    if not last:
        players.change(tx, player, why, excused=tx.turn.number)
        return _tell(tx, player, say("absence.excused", seat=player.seat, turn=tx.turn.number))
    if not player.misses:
        raise Refusal("absence.no_miss", seat=player.seat)
    back = player.npc and player.misses == tx.settings.misses
    players.change(tx, player, why, misses=player.misses - 1, npc=player.npc and not back)
    facts = {"seat": player.seat, "misses": player.misses, "back": back}
    return _tell(tx, player, say("absence.forgiven", **facts))


def extend(tx: Transaction, player: Player, day: date, why: str = "") -> Message:
    """For the turn in play. A late turn that came within the extension is then on time."""
    tx.require_play()
    if tx.turn.deadline is None or day < tx.turn.deadline:
        raise Refusal("absence.no_later", deadline=deadlines.worded(tx))
    players.change(tx, player, why, deadline=day)
    waiting = stored.of_seat(tx.session, tx.turn.number, player.seat, "late")
    taken = bool(waiting) and not deadlines.is_late(tx, player, waiting[-1].received_at)
    if taken:
        submissions.accept_late(tx, player, on_time=True)
    facts = {"seat": player.seat, "turn": tx.turn.number, "taken": taken}
    return _tell(
        tx, player, say("absence.extended", deadline=deadlines.worded(tx, player), **facts)
    )


def _tell(tx: Transaction, player: Player, news: Message) -> Message:
    subject = say("absence.subject", seat=player.seat)
    outbox.tell_player(tx, player, "answer", subject, tx.wording.say(news))
    return news
