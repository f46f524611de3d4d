"""The late turns that wait for the DM. `office.submissions` accepts and refuses them."""

from dataclasses import dataclass
from datetime import datetime

from processor.engine.messages import Message
from processor.office import deadlines, submissions
from processor.office.game import Transaction
from processor.store import submissions as stored


@dataclass(frozen=True, slots=True)
class LateTurn:
    seat: str
    received_at: datetime
    minutes_late: int
    orders: list[str]
    """As written."""
    stands: Message
    """What runs if it is not accepted."""


def waiting(tx: Transaction) -> list[LateTurn]:
    found = []
    for each in stored.of_turn(tx.session, tx.turn.number, "late"):
        player, at = tx.players[each.seat], each.received_at
        ends = (deadlines.due(tx, player), tx.turn.drafted_at)
        closed = min((end for end in ends if end and end <= at), default=at)
        orders = each.form.written
        minutes = int((at - closed).total_seconds() // 60)
        found.append(LateTurn(each.seat, at, minutes, orders, submissions.which_stands(tx, player)))
    return found
