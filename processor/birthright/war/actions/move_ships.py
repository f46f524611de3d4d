"""Move Ships, and the two ways of keeping them on station: Patrol and Blockade."""

from dataclasses import replace

from processor.birthright.action import Attempt, action
from processor.birthright.land import is_port, on_map
from processor.birthright.orders import Order, Query, bar, require
from processor.birthright.turn import Turn
from processor.birthright.war.campaign import Command, Movement
from processor.birthright.war.departures import check_hostile, commanded, fleet_of, set_out, sorties
from processor.birthright.war.parties import Party, bound
from processor.birthright.war.readiness import blockading_ships, call_up
from processor.birthright.war.sailing import course
from processor.birthright.war.state import Patrol
from processor.birthright.war.stations import armed, holder_of
from processor.birthright.war.tactics import Sortie, briefed
from processor.birthright.wording.phrase import Phrase


def read_move(phrase: Phrase, order: Order) -> list[Party]:
    parties = bound(phrase, "ship")
    phrase.has("sea")
    if len({party.province for party in parties}) > 1:
        raise Query("sail.one_port", line=phrase.line)
    return parties


def read_patrol(phrase: Phrase, order: Order) -> list[Sortie]:
    brief = briefed(phrase, order)
    against = ["all"] if phrase.has("anyone") else phrase.take("domain")
    return sorties(phrase, replace(brief, against=tuple(dict.fromkeys(against))), "ship")


def read_blockade(phrase: Phrase, order: Order) -> list[Sortie]:
    return sorties(phrase, briefed(phrase, order), "ship")


@action("move-ships", read_move, together=True)
def move_ships(turn: Turn, order: Order, first: Party) -> Attempt:
    asked = [(each.province, each.unit, each.count) for each in order.targets_of(Party)]
    ships = call_up(turn, order.domain, asked, turn.rules.ships)[first.province]
    bar(first.province == first.to, "march.nowhere", place=first.to)
    way = course(turn, first.province, first.to, first.via)
    return set_out(turn, [Movement(Command(order), way, ships=ships, carrier=order.domain)])


@action("patrol", read_patrol, together=True)
def patrol(turn: Turn, order: Order, first: Sortie) -> Attempt:
    voyage = _voyage(turn, order, first, to_attack=bool(first.against))
    if first.against:
        check_hostile(turn, order, *first.against)
        voyage.intent, voyage.foes = "attack", first.against

    def take_station() -> None:
        others = [p for p in turn.world.domains[order.domain].patrols if p.place != voyage.end]
        patrols = (*others, Patrol(place=voyage.end, against=first.against))
        turn.world.change_domain(order.domain, patrols=patrols)

    attempt = set_out(turn, [voyage])
    attempt.on_success = [*attempt.on_success, take_station]
    return attempt


@action("blockade", read_blockade, together=True)
def blockade(turn: Turn, order: Order, first: Sortie) -> Attempt:
    bar(first.province in turn.world.seas, "march.not_land", place=first.province)
    province = turn.world.provinces[first.province]
    voyage = _voyage(turn, order, first, to_attack=True)
    holder = holder_of(province)
    check_hostile(turn, order, holder)
    uncharted = not on_map(province) and province.level >= turn.rules.provinces.port_level
    require(uncharted or is_port(province, turn.rules), "routes.no_port", province=province.name)
    coming = armed(voyage.ships, turn.rules) if len(voyage.way) > 1 else 0
    guns = blockading_ships(turn, order.domain, province.name) + coming
    facts = {"province": province.name, "least": province.level, "armed": guns}
    require(guns >= province.level, "sail.too_few", **facts)
    voyage.intent, voyage.foes = "blockade", (holder,) if holder else ()
    return set_out(turn, [voyage])


def _voyage(turn: Turn, order: Order, first: Sortie, *, to_attack: bool) -> Movement:
    way = course(turn, first.start, first.province, first.via)
    ships = fleet_of(turn, order, order.targets_of(Sortie), to_attack=to_attack)
    return Movement(commanded(turn, order, first), way, ships=ships, carrier=order.domain)
