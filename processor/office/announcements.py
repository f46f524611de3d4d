"""Telling the players when a game's own rules change."""

from dataclasses import dataclass

from pydantic_core import to_jsonable_python

from processor.engine.messages import Json, Refusal, say
from processor.office import files, outbox, roster
from processor.office.game import Transaction
from processor.office.rulebook import as_of, packaged_rules
from processor.store import worlds


@dataclass(frozen=True, slots=True)
class Change:
    turn: int
    """From which it applies."""
    key: str
    old: object
    """None where there was no such key, as `new` is where there no longer is."""
    new: object


def check(tx: Transaction) -> None:
    """Refuses a mistake in any file, even one that applies only from a later turn."""
    rulebook = tx.game.rulebook
    dumped = worlds.load(tx.session, tx.turn.number)
    for turn in _turns(tx, rulebook.schedule()):
        ruleset = rulebook.rules(turn).ruleset
        try:
            ruleset.load(dumped)
        except Refusal as misfit:
            raise Refusal("rules.misfit", mistake=misfit.message) from None


def unannounced(tx: Transaction) -> list[Change]:
    known, planned = tx.campaign.announced, to_jsonable_python(tx.game.rulebook.schedule())
    if known == planned:
        return []
    base = packaged_rules(tx.campaign.ruleset).tables
    found: list[Change] = []
    told: dict[tuple[str, ...], object] = {}
    for turn in _turns(tx, known | planned):
        old, new = (files.leaves(files.merged(base, as_of(s, turn))) for s in (known, planned))
        for key in old | new:
            if (was := told.get(key, old.get(key))) != new.get(key):
                told[key] = new.get(key)
                found.append(Change(turn, ".".join(key), was, new.get(key)))
    return found


def announce(tx: Transaction) -> list[Change]:
    if changes := unannounced(tx):
        check(tx)
        body = outbox.text(tx, "mail/rules", {"changes": to_jsonable_python(changes)})
        for player in roster.playing(tx):
            outbox.tell_player(tx, player, "rules", say("rules.subject"), body, lasting=True)
        tx.log(say("audit.announced", count=len(changes)))
    tx.campaign.announced = tx.game.rulebook.schedule()
    return changes


def begin(tx: Transaction) -> None:
    """The rules that a game starts with are no change."""
    tx.campaign.announced = {"0": as_of(tx.game.rulebook.schedule(), tx.turn.number)}


def _turns(tx: Transaction, schedule: Json) -> list[int]:
    return sorted({max(int(turn), tx.turn.number) for turn in ["0", *schedule]})
