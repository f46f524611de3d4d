"""The turn in play, as far as it is one DM's: seats, late turns, held mail and the outbox.

The office's use cases for a single seat take its `Player`, which a DM gets from `player` here.
"""

from collections.abc import Sequence
from dataclasses import replace

from processor.office import players, roster
from processor.office import status as glance
from processor.office.desk import remit, review
from processor.office.game import Transaction
from processor.office.post import held as holding
from processor.office.post import late, sending
from processor.office.stewards import Stewardship
from processor.store.inbox import Held
from processor.store.outbox import Outgoing
from processor.store.players import Player


def player(tx: Transaction, name: str) -> Player:
    found = tx.player(name)
    remit.of(tx).require(found.seat)
    return found


def seats(tx: Transaction) -> list[Player]:
    mine = remit.of(tx)
    return [each for each in roster.present(tx) if mine.covers(each.seat)]


def status(tx: Transaction) -> glance.Status:
    mine, whole = remit.of(tx), glance.status(tx)
    if mine.head:
        return whole
    states = [mail.state for mail in outbox(tx)]
    return replace(
        whole,
        seats=[each for each in whole.seats if mine.covers(each.seat)],
        unapproved=sum(matter.to_do for matter in review.matters(tx)),
        queued_mail=states.count("queued"),
        failed_mail=states.count("failed"),
    )


def stewardships(tx: Transaction) -> list[Stewardship]:
    mine = remit.of(tx)
    return [each for each in players.stewardships(tx) if mine.covers(each.seat)]


def late_turns(tx: Transaction) -> list[late.LateTurn]:
    mine = remit.of(tx)
    return [each for each in late.waiting(tx) if mine.covers(each.seat)]


def held(tx: Transaction, *, settled: bool = False) -> list[holding.HeldMail]:
    """A stranger's mail is for the head."""
    mine = remit.of(tx)
    return [each for each in holding.listed(tx, settled=settled) if mine.covers(each.seat)]


def open_held(tx: Transaction, id: int) -> holding.Opened:
    return holding.opened(tx, _own(tx, Held, id))


def raw_held(tx: Transaction, id: int) -> bytes:
    """For the head alone, since one mail may hold turns of several areas."""
    remit.require_head(tx)
    return holding.raw(tx, id)


def accept_held(
    tx: Transaction, id: int, seat: str | None = None, *, register: bool = False
) -> holding.Accepted:
    name = seat and player(tx, seat).seat
    return holding.accept(tx, _own(tx, Held, id), name, register=register)


def discard_held(tx: Transaction, id: int, why: str = "") -> None:
    holding.discard(tx, _own(tx, Held, id), why)


def outbox(tx: Transaction, *, gone: bool = False) -> list[sending.Posted]:
    mine = remit.of(tx)
    return [each for each in sending.listed(tx, gone=gone) if mine.covers(each.seat)]


def retry(tx: Transaction, ids: Sequence[int] = ()) -> list[int]:
    """With no ids, all of this DM's that wait or have failed."""
    if not ids and not remit.of(tx).head:
        ids = [each.id for each in outbox(tx)]
        if not ids:
            return []
    return sending.retry(tx, [_own(tx, Outgoing, id) for id in ids])


def _own(tx: Transaction, table: type[Held] | type[Outgoing], id: int) -> int:
    remit.of(tx).require(getattr(tx.session.get(table, id), "seat", None))
    return id
