"""Suspend, Resume and Rush: change the pace of work in hand, before this turn's is paid for."""

from collections.abc import Callable

from processor.birthright.action import Attempt, action
from processor.birthright.domain import Work
from processor.birthright.land import percent_up
from processor.birthright.orders import Order, Target, require
from processor.birthright.turn import Turn
from processor.birthright.wording.phrase import Phrase
from processor.birthright.works import describe
from processor.engine.messages import say
from processor.engine.text import fold


def read(phrase: Phrase, order: Order) -> list[Target]:
    phrase.ask_doubt(phrase.tokens)
    provinces = phrase.take("province")
    phrase.has("work", "all", "build", "the", "a", "my")
    name = phrase.label()
    return [Target(province=province, name=name) for province in provinces or [""]]


@action("suspend-work", read)
def suspend_work(turn: Turn, order: Order, target: Target) -> Attempt:
    return _change(turn, order, target, lambda work: work.changed(suspended=True))


@action("resume-work", read)
def resume_work(turn: Turn, order: Order, target: Target) -> Attempt:
    return _change(turn, order, target, lambda work: work.changed(suspended=False))


@action("rush-work", read)
def rush_work(turn: Turn, order: Order, target: Target) -> Attempt:
    rules = turn.rules.building
    prices = {"castle": rules.castle_gb, "fortification": rules.fortification_gb}

    def rush(work: Work) -> Work:
        steady, rushed = prices.get(work.kind, (100, 100 + rules.rush_percent))
        percent = 100 if work.rushed else 100 * rushed // max(steady, 1)
        cost = work.paid + percent_up(work.cost - work.paid, percent)
        return work.changed(cost=cost, rushed=True, suspended=False)

    return _change(turn, order, target, rush)


def _change(turn: Turn, order: Order, target: Target, alter: Callable[[Work], Work]) -> Attempt:
    works = turn.world.domains[order.domain].works
    meant = [
        work
        for work in works
        if target.province in ("", work.province)
        and fold(target.name) in fold(f"{work.kind} {work.name}")
    ]
    require(meant, "work.none")

    def change() -> None:
        changed = tuple(alter(work) if work in meant else work for work in works)
        turn.world.change_domain(order.domain, works=changed)
        for work in map(alter, meant):
            pace = {"suspended": work.suspended, "rushed": work.rushed}
            turn.remark(
                say("work.changed", work=describe(work), left=work.cost - work.paid, **pace)
            )

    return Attempt(on_success=[change])
