"""Release Prisoners, Ransom, Pay Ransom and Re-equip."""

from dataclasses import replace
from functools import partial

from processor.birthright.action import Attempt, action
from processor.birthright.change import Change
from processor.birthright.effects.characters import Captivity
from processor.birthright.effects.treasury import Gold
from processor.birthright.nested import put
from processor.birthright.orders import Order, Refused, Target, require
from processor.birthright.turn import Turn
from processor.birthright.war.captivity import everyone_home, free, held_characters, sent_home
from processor.birthright.war.effects import Unequipped, Units
from processor.birthright.war.parties import Party, counted_ashore, stationed
from processor.birthright.war.readiness import raw
from processor.birthright.war.state import Ransom
from processor.birthright.wording.phrase import Phrase
from processor.engine.messages import say
from processor.engine.text import fold


def read_release(phrase: Phrase, order: Order) -> list[Party]:
    typed = [fold(token.text) for token in phrase.tokens]
    owner, units = phrase.one("domain"), any("unit" in token.means for token in phrase.tokens)
    everyone = any(token.word == "prisoners" for token in phrase.tokens)
    if units:
        parties = stationed(phrase, "unit", nowhere=True)
        phrase.has("prisoners")
        return [replace(party, domain=owner) for party in parties]
    phrase.has("all", "prisoners")
    if phrase.has("regent") or (not everyone and fold(phrase.world.domains[owner].regent) in typed):
        return [Party(domain=owner, name="regent")]
    return [Party(domain=owner)] if everyone else phrase.lacks("prisoners")


def read_payment(phrase: Phrase, order: Order) -> list[Target]:
    phrase.has("all", "prisoners")
    return [Target(domain=phrase.one("domain"), gb=phrase.maybe("gb") or order.bid.gb or None)]


def read_demand(phrase: Phrase, order: Order) -> list[Target]:
    targets = read_payment(phrase, order)
    return targets if targets[0].gb else phrase.lacks("amount")


def read_reequip(phrase: Phrase, order: Order) -> list[Party]:
    parties = counted_ashore(phrase, stationed(phrase, "unit"))
    phrase.has("unequipped", "prisoners")
    return parties


@action("release-prisoners", read_release)
def release_prisoners(turn: Turn, order: Order, target: Party) -> Attempt:
    world, captor, owner = turn.world, order.domain, target.domain
    changes: list[Change] = []
    if target.name:
        changes += [Captivity(owner)] * (None in held_characters(world, captor, owner))
    elif target.unit:
        held = [
            each
            for each in world.domains[captor].prisoners
            if (each.owner, each.unit) == (owner, target.unit)
            and target.province in ("", each.place)
        ]
        left = target.count or sum(each.count for each in held)
        for each in held:
            changes += sent_home(captor, each, min(left, each.count)) if left else []
            left -= min(left, each.count)
        require(not left, "prisoners.not_held", domain=owner)
    else:
        changes = everyone_home(world, captor, owner)
    require(changes, "prisoners.not_held", domain=owner)
    return Attempt(on_success=[partial(free, turn, captor, owner, changes)], quiet=True)


@action("ransom", read_demand, uses_bid=True)
def ransom(turn: Turn, order: Order, target: Target) -> Attempt:
    captor, owner = order.domain, target.domain
    require(everyone_home(turn.world, captor, owner), "prisoners.not_held", domain=owner)

    def offer() -> None:
        terms = Ransom(gb=target.gb or 0, turn=turn.world.turn)
        turn.world.change_domain(
            owner, ransoms=put(turn.world.domains[owner].ransoms, captor, terms)
        )
        turn.tell(owner, say("prisoners.ransom", captor=captor, gb=terms.gb))

    return Attempt(on_success=[offer], quiet=True)


@action("pay-ransom", read_payment, uses_bid=True)
def pay_ransom(turn: Turn, order: Order, target: Target) -> Attempt:
    captor, owner = target.domain, order.domain
    terms = turn.world.domains[owner].ransoms.get(captor)
    if terms is None:
        raise Refused("prisoners.no_offer", captor=captor)
    # A price that the payer has not seen is paid only as far as the order allows.
    known = terms.turn < turn.world.turn and target.gb is None
    require(known or terms.gb <= (target.gb or 0), "prisoners.dearer", captor=captor, gb=terms.gb)
    changes = everyone_home(turn.world, captor, owner)
    require(changes or not turn.omniscient, "prisoners.no_offer", captor=captor)
    homecoming = partial(free, turn, captor, owner, changes)
    foreseen = [each for each in changes if isinstance(each, Unequipped | Captivity)]
    steps = [homecoming] if turn.omniscient else foreseen
    return Attempt(gb=terms.gb, on_success=[Gold(captor, terms.gb), *steps])


@action("re-equip", read_reequip, together=True)
def re_equip(turn: Turn, order: Order, _: Party) -> Attempt:
    parties, name, rules = order.targets_of(Party), order.domain, turn.rules
    changes: list[Change] = []
    counts, cost = [], 0
    for party in parties:
        province, kind, count = turn.world.provinces[party.province], party.unit, party.count or 0
        require(province.has(name), "province.no_presence", province=province.name)
        require(not province.occupied_by, "muster.occupied", province=province.name)
        home = turn.world.domains[name].unequipped.get(kind, 0)
        wanted = sum(each.count or 0 for each in parties if each.unit == kind)
        require(wanted <= home, "disband.too_few", kind=kind, place="", there=home)
        changes += [Unequipped(name, kind, -count), Units(name, province.name, kind, count)]
        counts += [raw(turn, name, province.name, kind)] * count * (not rules.units[kind].mercenary)
        cost += rules.units[kind].cost * count
    return Attempt(gb=cost * rules.armies.reequip_percent // 100, on_success=changes, counts=counts)
