"""Setting the deadline."""

from datetime import date, timedelta

from processor.engine.messages import Message, Refusal, say
from processor.office import deadlines, drafts, outbox, roster
from processor.office.game import Transaction

LAST_YEAR = 2999


def next_deadline(tx: Transaction) -> date:
    return tx.today + timedelta(days=tx.settings.turn_days)


def check_date(day: date) -> None:
    if not 1970 <= day.year <= LAST_YEAR:
        raise Refusal("deadline.far", day=day.isoformat())


def set_deadline(tx: Transaction, day: date, *, announce: bool = False) -> list[Message]:
    """Gives warnings. With `announce`, the players are mailed the new date."""
    tx.require_play()
    check_date(day)
    tx.turn.deadline = day
    tx.log(say("audit.deadline", day=deadlines.day_of(day)))
    drafts.refresh(tx)
    for player in roster.playing(tx) if announce else []:
        moved = say("deadline.moved", turn=tx.turn.number, deadline=deadlines.worded(tx, player))
        subject = say("deadline.subject", turn=tx.turn.number)
        outbox.tell_player(tx, player, "deadline", subject, tx.wording.say(moved))
    if day < tx.today:
        return [say("deadline.past")]
    return [say("deadline.drafted")] if tx.turn.state == "drafted" else []
