"""A player's details, which two DMs may be changing at once."""

from typing import Unpack, get_args

from processor.engine.messages import Invalid, Json, say
from processor.engine.ruleset import SheetFormat
from processor.office import players
from processor.office.desk import remit, scope
from processor.office.game import Transaction
from processor.office.players import Details
from processor.store.players import Player


def details(tx: Transaction, seat: str) -> Json:
    view = players.view(scope.player(tx, seat))
    return view | {"version": remit.version_of(view)}


def change(
    tx: Transaction,
    seat: str,
    why: str = "",
    *,
    version: str | None = None,
    **changes: Unpack[Details],
) -> Json:
    """Only the head moves a seat to another area. Gives the details as they now are."""
    player = as_seen(tx, seat, version)
    if changes.get("area", player.area) != player.area:
        remit.require_head(tx)
    if (format := changes.get("format", player.format)) not in get_args(SheetFormat):
        reason = say("invalid.choice", value=format, choices=get_args(SheetFormat))
        raise Invalid(("format",), reason)
    players.change(tx, player, why, **changes)
    return details(tx, player.seat)


def as_seen(tx: Transaction, seat: str, version: str | None) -> Player:
    """The player, unless the details are no longer those that the DM saw."""
    present = details(tx, seat)
    remit.require_version(version, present["version"], present["seat"])
    return tx.player(seat)
