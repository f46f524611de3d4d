"""Move Troops by Sea: from one coast to a friendly one, in the regent's ships or a friend's."""

from dataclasses import replace

from processor.birthright.action import Attempt, action
from processor.birthright.orders import Order, bar
from processor.birthright.turn import Turn
from processor.birthright.war.departures import commanded, set_out, sorties, voyage
from processor.birthright.war.marching import need_leave
from processor.birthright.war.parties import carrier_in
from processor.birthright.war.tactics import Sortie, briefed
from processor.birthright.wording.phrase import Phrase


def read(phrase: Phrase, order: Order) -> list[Sortie]:
    brief = briefed(phrase, order)
    phrase.has("sea", "aboard")
    brief = replace(brief, carrier=carrier_in(phrase))
    return sorties(phrase, brief, "unit", "ship", afloat=True)


@action("move-troops-by-sea", read, together=True)
def move_troops_by_sea(turn: Turn, order: Order, first: Sortie) -> Attempt:
    bar(first.carrier not in ("", order.domain) and order.domain in turn.inputs.late, "war.late")
    command = commanded(turn, order, first)
    crossing = voyage(turn, command, order.targets_of(Sortie), to_attack=False)
    bar(first.start == first.province, "march.nowhere", place=first.start)
    need_leave(turn, order, crossing.end)
    units = sum(crossing.troops.values())
    return set_out(turn, [crossing], gb=-(-units // turn.rules.fleets.units_a_gb))
