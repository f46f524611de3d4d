"""Espionage, and the ranger's kind: a hidden roll, of which the player sees only the findings."""

from dataclasses import dataclass
from functools import partial

from processor.birthright import findings
from processor.birthright.action import Attempt, Sides, action
from processor.birthright.domain import Trace
from processor.birthright.land import magic
from processor.birthright.modifiers import modifier
from processor.birthright.orders import Order, Query, Target, bar
from processor.birthright.province import Province
from processor.birthright.turn import Turn
from processor.birthright.wording.phrase import Phrase
from processor.engine.messages import say
from processor.engine.resolution import Modifier

IN_THE_PROVINCE = ("troops", "work")
"""What a spy looks for unless told otherwise."""


@dataclass(kw_only=True)
class Mission(Target):
    topics: tuple[str, ...] = ()


def read(phrase: Phrase, order: Order) -> list[Mission]:
    if any(
        phrase.maybe("domain", after=lead) not in (None, order.domain) for lead in ("for", "with")
    ):
        raise Query("read.unpaired", line=phrase.line)
    if any(lead == "from" and "province" in token.means for lead, token in phrase.pairs()):
        raise Query("read.missing", line=phrase.line, what="province")
    topics = tuple(dict.fromkeys(t.word for t in phrase.tokens if t.word in findings.SEARCHES))
    phrase.has(*topics, "espionage", "find")
    phrase.take("holding")
    victim, provinces = phrase.maybe("domain"), phrase.take("province")
    if "trace" in topics:
        phrase.has("me")
        provinces = provinces or list(filter(None, [phrase.actor.capital]))
    missions = []
    for name in provinces or phrase.lacks("province"):
        whom = victim or ("" if "trace" in topics else phrase.world.provinces[name].ruler or "")
        missions.append(
            Mission(province=name, domain="" if whom == order.domain else whom, topics=topics)
        )
    return missions


@action("espionage", read)
def espionage(turn: Turn, order: Order, target: Mission) -> Attempt:
    province = turn.world.provinces[target.province]
    ease = [modifier("province", -province.level)]
    return _attempt(turn, order, target, ease, target.topics or IN_THE_PROVINCE)


@action("ranger-espionage", read)
def ranger_espionage(turn: Turn, order: Order, target: Mission) -> Attempt:
    spy, rules = turn.world.domains[order.domain].character(order.by), turn.rules
    bar(order.action not in rules.classes[spy.class_].free_actions, "spy.not_ranger")
    bar(set(target.topics) - {"troops"}, "spy.only_troops")
    ease = [
        modifier("magic", -magic(turn.world.provinces[target.province], rules)),
        modifier("ranger", rules.espionage.ranger_bonus),
    ]
    return _attempt(turn, order, target, ease, ("troops",))


def _attempt(
    turn: Turn, order: Order, target: Mission, ease: list[Modifier], topics: tuple[str, ...]
) -> Attempt:
    world, spy, victim = turn.world, order.domain, target.domain
    province, tries = world.provinces[target.province], ("spied", spy, target.province)
    distance = findings.distance(turn, spy, province)

    def report(found: tuple[str, ...]) -> None:
        findings.report(turn, province.name, victim, found)
        if found and order.notes:
            turn.flag(say("spy.question"))
        if victim:
            trace = Trace(turn=world.turn, province=province.name, culprit=spy, deed="espionage")
            world.change_domain(victim, traces=(*world.domains[victim].traces, trace))

    return Attempt(
        modifiers=[
            *ease,
            *_side(turn, province, spy, -1),
            *(_side(turn, province, victim, 1) if victim else ()),
            modifier("distance", distance),
            modifier("tries", -turn.tally[tries]),
        ],
        sides=Sides({victim: 0}, support=False) if victim else None,
        on_success=[partial(report, topics)],
        on_failure=[partial(report, ())],
        counts=[tries],
    )


def _side(turn: Turn, province: Province, leader: str, sign: int) -> list[Modifier]:
    return [
        modifier(
            "side",
            sign * (province.strength("law", name) + province.strength("guild", name)),
            domain=name,
        )
        for name in (leader, *turn.world.partners(leader, "alliance"))
    ]
