"""Build, in its four kinds: any work, a city, a palace and a monument."""

from dataclasses import dataclass

from processor.birthright.action import Attempt, action
from processor.birthright.change import Change
from processor.birthright.effects.domains import Building, Palace
from processor.birthright.effects.provinces import City
from processor.birthright.land import building_cost, percent_up
from processor.birthright.orders import Order, Query, Target, bar, require
from processor.birthright.turn import Turn
from processor.birthright.wording.phrase import Phrase
from processor.birthright.works import undertake
from processor.engine.messages import say


@dataclass(kw_only=True)
class Project(Target):
    rushed: bool


def _project(phrase: Phrase, order: Order, *, at_capital: bool = False) -> Project:
    price, province = phrase.maybe("gb") or order.bid.gb or None, phrase.maybe("province")
    if province is None and at_capital:
        phrase.has("capital")
        province = phrase.actor.capital
    return Project(
        province=province or phrase.lacks("province"), gb=price, rushed=phrase.has("rush")
    )


def read_work(phrase: Phrase, order: Order) -> list[Project]:
    project = _project(phrase, order)
    phrase.ask_doubt(phrase.left())
    if not project.gb and any("holding" in token.means for token in phrase.left()):
        likely = [phrase.rules.actions["create-holding"].name]
        raise Query("read.no_action", line=phrase.line, likely=likely)
    project.name = phrase.label()
    return [project] if project.name or order.action == "build-monument" else phrase.lacks("work")


def read_city(phrase: Phrase, order: Order) -> list[Project]:
    name = phrase.named()
    province = phrase.one("province")
    return [Project(province=province, name=name or province, rushed=phrase.has("rush"))]


def read_palace(phrase: Phrase, order: Order) -> list[Project]:
    project = _project(phrase, order, at_capital=True)
    return [project] if project.gb else phrase.lacks("amount")


@action("build", read_work, uses_bid=True)
def build(turn: Turn, order: Order, target: Project) -> Attempt:
    _check_site(turn, order, target)
    if not target.gb:
        return Attempt(question=say("work.no_price"))
    built = Building(order.domain, target.province, target.name)
    return _begin(turn, order, "project", target, target.gb, built)


@action("build-monument", read_work, uses_bid=True)
def build_monument(turn: Turn, order: Order, target: Project) -> Attempt:
    _check_site(turn, order, target)
    built = Building(order.domain, target.province, target.name or "a monument")
    attempt = _begin(turn, order, "monument", target, target.gb, built) if target.gb else Attempt()
    attempt.question = (
        None if turn.ruling.order and target.gb else say("work.monument", price=target.gb)
    )
    return attempt


@action("build-city", read_city, uses_bid=True)
def build_city(turn: Turn, order: Order, target: Project) -> Attempt:
    province, rules = turn.world.provinces[target.province], turn.rules
    require(province.ruler == order.domain, "province.not_ruled", province=province.name)
    bar(not rules.terrains[province.terrain].cities, "work.wild", terrain=province.terrain)
    works = turn.world.domains[order.domain].works
    begun = any((work.kind, work.province) == ("city", province.name) for work in works)
    require(not province.city and not begun, "work.has_city", province=province.name)
    least = rules.building.city_level
    require(province.level >= least, "work.too_small", level=least)
    return _begin(
        turn, order, "city", target, rules.building.city_gb, City(province.name, target.name)
    )


@action("build-palace", read_palace, uses_bid=True)
def build_palace(turn: Turn, order: Order, target: Project) -> Attempt:
    (least, most), worth = turn.rules.building.palace_gb, target.gb or 0
    domain = turn.world.domains[order.domain]
    bar(not least <= worth <= most, "work.palace_size", least=least, most=most)
    _check_site(turn, order, target)
    require(worth > domain.palace, "work.not_larger", now=domain.palace)
    require(all(work.kind != "palace" for work in domain.works), "work.one_palace")
    return _begin(turn, order, "palace", target, worth - domain.palace, Palace(domain.name, worth))


def _check_site(turn: Turn, order: Order, target: Project) -> None:
    present = turn.world.provinces[target.province].has(order.domain)
    require(present, "province.no_presence", province=target.province)


def _begin(
    turn: Turn, order: Order, kind: str, target: Project, price: int, built: Change
) -> Attempt:
    cost = building_cost(price, turn.world.provinces[target.province], turn.rules)
    cost = percent_up(cost, 100 + turn.rules.building.rush_percent * target.rushed)
    return undertake(
        turn, order, kind, target.province, cost, [built], name=target.name, rushed=target.rushed
    )
