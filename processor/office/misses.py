"""Who sent nothing, counted as a turn is published."""

from dataclasses import dataclass, field

from processor.engine.messages import Message, say
from processor.office import deadlines, roster
from processor.office.game import Transaction
from processor.office.inputs import Record
from processor.store import inbox, submissions


@dataclass
class Tally:
    missed: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    """Those of them that are NPCs now."""
    remarks: dict[str, Message] = field(default_factory=dict)
    """For each one's sheet."""


def count(tx: Transaction, record: Record) -> Tally:
    number, most = tx.turn.number, tx.settings.misses
    came = submissions.of_turn(tx.session, number, "late", "refused")
    heard = {*record.forms, *(each.seat for each in came)}
    heard |= submissions.steward_turns(tx.session, number).keys()
    held = inbox.held_seats(tx.session, number)
    tally = Tally(remarks=dict.fromkeys(record.stewarded, say("sheet.stewarded")))
    unheeded = (each.seat for each in came if each.state == "late")
    tally.remarks |= {seat: say("sheet.late", earlier=seat in record.forms) for seat in unheeded}
    for player in roster.playing(tx):
        seat = player.seat
        if seat in heard or not deadlines.owes_turn(tx, player):
            player.misses = 0
        elif seat not in held:
            player.misses += 1
            tally.missed.append(seat)
            tally.remarks[seat] = say("sheet.missed", seat=seat, misses=player.misses, most=most)
            if most and player.misses >= most:
                player.npc = True
                tally.dropped.append(seat)
                tally.remarks[seat] = say("sheet.dropped", seat=seat, misses=player.misses)
                tx.log(say("audit.dropped", seat=seat, misses=player.misses))
    return tally
