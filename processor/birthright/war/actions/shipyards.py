"""Build/Buy Ships and Repair Ships, which share a port's slips."""

from collections import Counter
from dataclasses import dataclass

from processor.birthright.action import Attempt, action
from processor.birthright.land import is_coastal, on_map
from processor.birthright.orders import Order, Query, bar, require
from processor.birthright.tables import Rules
from processor.birthright.turn import Consequence, Tallied, Turn
from processor.birthright.war.actions.muster_armies import need_advance
from processor.birthright.war.effects import Repair, Ships, roster
from processor.birthright.war.parties import Party, counted_ashore, stationed
from processor.birthright.war.readiness import docked, raw
from processor.birthright.war.sailing import check_coast
from processor.birthright.wording.phrase import Phrase
from processor.birthright.works import undertake
from processor.engine.messages import say


@dataclass(kw_only=True)
class Commission(Party):
    bought: bool


def read_build(phrase: Phrase, order: Order) -> list[Commission]:
    # The action's full name has both verbs, and then the last one counts.
    verbs = [token.word for token in phrase.tokens if token.word in ("build", "buy")]
    if verbs == ["build", "buy"] or len(set(verbs[2:])) > 1:
        raise Query("read.which", line=phrase.line, choices=["build", "buy"])
    phrase.has("build", "buy")
    parties = counted_ashore(phrase, stationed(phrase, "ship"))
    return [Commission(**vars(party), bought=verbs[-1] == "buy") for party in parties]


def read_repair(phrase: Phrase, order: Order) -> list[Party]:
    return stationed(phrase, "ship", unsaid=None)


def build_cost(rules: Rules, kind: str) -> int:
    """To the nearest GB, with a half rounded up."""
    return (rules.ships[kind].price * rules.fleets.build_percent + 50) // 100


@action("build-buy-ships", read_build, together=True)
def build_buy_ships(turn: Turn, order: Order, first: Commission) -> Attempt:
    asked, rules, name = order.targets_of(Commission), turn.rules, order.domain
    for each in asked:
        _check_port(turn, name, each.province)
    slips: Counter[str] = Counter()
    for each in () if first.bought else asked:
        slips[each.province] += each.count or 0
    counts = _take_slips(turn, name, slips)
    for each in asked:
        need_advance(turn, name, each.unit, rules.ships[each.unit].advance)
    if first.bought:
        for each in asked:
            if not turn.world.provinces[each.province].has(name):
                turn.flag(say("yard.stranger", domain=name, province=each.province))
        return Attempt(
            gb=sum(rules.ships[each.unit].price * (each.count or 0) for each in asked),
            on_success=[Ships(name, each.province, each.unit, each.count or 0) for each in asked],
            counts=[
                raw(turn, name, e.province, e.unit) for e in asked for _ in range(e.count or 0)
            ],
        )
    works = [
        undertake(
            turn,
            order,
            "ship",
            at,
            build_cost(rules, kind),
            [Ships(name, at, kind, 1)],
            name=kind,
            alone=False,
        )
        for at, kind in [(e.province, e.unit) for e in asked for _ in range(e.count or 0)]
    ]
    return Attempt(on_success=[step for work in works for step in work.on_success], counts=counts)


@action("repair-ships", read_repair, together=True)
def repair_ships(turn: Turn, order: Order, _: Party) -> Attempt:
    rules, domain = turn.rules, turn.world.domains[order.domain]
    jobs = []
    for each in order.targets_of(Party):
        place = each.province
        bar(place in turn.world.seas, "routes.no_port", province=place)
        _check_port(turn, domain.name, place)
        damaged = []
        for kind in [each.unit] if each.unit else sorted(domain.ships.get(place, ())):
            worst_first = [m for m in roster(turn, domain.name, place, kind)[::-1] if m.damage]
            damaged += worst_first[docked(domain, place, kind) :]
        require(len(damaged) >= (each.count or 1), "yard.sound", province=place, there=len(damaged))
        jobs += damaged[: each.count]
    counts = _take_slips(turn, domain.name, Counter(mark.place for mark in jobs))
    steps: list[Consequence] = []
    for mark in jobs:
        cost = -(-build_cost(rules, mark.kind) * mark.damage // rules.ships[mark.kind].hits)
        done = [Repair(domain.name, mark.place, mark.kind)]
        work = undertake(turn, order, "repair", mark.place, cost, done, name=mark.kind, alone=False)
        steps += work.on_success
    return Attempt(on_success=steps, counts=counts)


def _check_port(turn: Turn, name: str, place: str) -> None:
    province = turn.world.provinces[place]
    if is_coastal(province, turn.rules) or not on_map(province):
        require(province.level >= turn.rules.provinces.port_level, "routes.no_port", province=place)
    check_coast(turn, place)
    require(province.occupied_by in (None, name), "work.occupied", province=place)


def _take_slips(turn: Turn, name: str, wanted: Counter[str]) -> list[Tallied]:
    """A ship takes its slip for the whole of the turn in which it is begun."""
    for place, count in wanted.items():
        province = turn.world.provinces[place]
        builders = {name, *(holder for _, holder, _ in province.holdings() if turn.omniscient)}
        taken = {builder: _slips_of(turn, builder, place) for builder in builders}
        most = max((level for _, holder, level in province.holdings() if holder == name), default=0)
        facts = {"province": place, "most": most, "left": most - taken[name]}
        require(count <= most - taken[name], "yard.holding", **facts)
        left = province.level - sum(taken.values())
        require(count <= left, "yard.full", province=place, left=left)
    return [("slip", name, place) for place in wanted.elements()]


def _slips_of(turn: Turn, name: str, place: str) -> int:
    works = turn.world.domains[name].works
    building = sum(work.kind in ("ship", "repair") and work.province == place for work in works)
    begun = turn.tally["slip", name, place]
    return max(building, begun) if turn.omniscient else building + begun
