"""`Plan` and `Led by`, on an order or standing, and the standing order to recall."""

import re
from dataclasses import dataclass

from processor.birthright.orders import Order, Query, Target
from processor.birthright.standing import Standing, finish, read_answer, reads
from processor.birthright.tables import Rules
from processor.birthright.war.campaign import Command
from processor.birthright.war.state import Post, Tactics
from processor.birthright.wording.phrase import Phrase
from processor.birthright.wording.tokens import Token
from processor.engine.messages import Message, say
from processor.engine.names import NameBook
from processor.engine.text import fold

_CLAUSES = re.compile(r"[,;:.!\n]| - | and (?=take|no |assault|storm|give)| but | then ", re.I)
_NO_QUARTER = re.compile(r"(?:(?:take|give) )?no (?:prisoners|quarter)")
_ASSAULT = re.compile(r"(?:assault|storm)(?: the)?(?: castle| walls)?")
_WARY = re.compile(r"(.*) (?:if|when) outnumbered")
_OPENING = re.compile(r"^(?:(?:we|i|will|shall|always|otherwise|else) )*")


@dataclass(kw_only=True)
class Sortie(Target):
    """An order against `province`, with one kind of unit or ship from `start`."""

    start: str = ""
    unit: str = ""
    count: int | None = None
    via: tuple[str, ...] = ()
    carrier: str = ""
    against: tuple[str, ...] = ()
    plan: str = ""
    leaders: tuple[str | None, ...] = ()


def command_of(order: Order, sortie: Sortie, rules: Rules) -> Command:
    return Command(order, read_tactics(sortie.plan, rules) if sortie.plan else None, sortie.leaders)


def briefed(phrase: Phrase, order: Order) -> Sortie:
    """A sortie with the order's `Plan` and `Led by`. Call it before the rest is read."""
    text = order.block.value("leader")
    inline = next((i for i, t in enumerate(phrase.tokens) if fold(t.text) == "led"), None)
    leaders = _leaders(phrase.context.phrase(text)) if text else ()
    if inline is not None:
        named = phrase.tokens[inline + 2 :]
        end = next((i for i, t in enumerate(named) if not _names_leader(phrase, t)), len(named))
        if end:
            leaders += _leaders(Phrase(phrase.context, phrase.text, named[:end]))
            phrase.tokens[inline].used = True
    return Sortie(plan=order.block.value("plan"), leaders=tuple(dict.fromkeys(leaders)))


def read_tactics(text: str, rules: Rules) -> Tactics:
    """What isn't one of the set phrases is kept whole, for the DM."""
    names = {fold(s): key for key, plan in rules.plans.items() for s in (key, *plan.aliases)}
    found: dict[str, object] = {}
    plans, prose = [], False
    clauses = [_OPENING.sub("", fold(clause)) for clause in _CLAUSES.split(text)]
    for index, clause in enumerate(filter(None, clauses)):
        wary = _WARY.fullmatch(clause)
        if _NO_QUARTER.fullmatch(clause):
            found["quarter"] = False
        elif _ASSAULT.fullmatch(clause):
            found["assault"] = True
        elif wary and wary[1] in names and rules.plans[names[wary[1]]].withdraws:
            found["wary"] = True
        elif clause in names:
            plans.append(names[clause])
        else:
            prose = True
            opening = clause.partition(" ")[0]
            plans += [names[opening]] if opening in names and not index else []
    if prose and set(fold(text).split()) & set(rules.words.doubt) - {"no", "then"}:
        # "If they have cavalry, withdraw" is no order to withdraw.
        plans, found = [], {key: found[key] for key in found.keys() & {"quarter"}}
    if len(set(plans)) > 1:
        plans, prose = [], True
    words = " ".join(text.split()) if prose else ""
    return Tactics(plan=plans[0] if plans else None, words=words).changed(**found)


def describe_tactics(tactics: Tactics, rules: Rules) -> Message:
    return say("war.tactics", **vars(tactics) | {"plan": tactics.plan or rules.plain_plan})


def describe_post(post: Post) -> Message:
    return say("war.post", **vars(post))


@reads("plan")
def _plan(standing: Standing, phrase: Phrase, label: str) -> None:
    earlier = standing.opening.get("plans")
    plans: tuple[Tactics, ...] = earlier if isinstance(earlier, tuple) else ()
    if [token.word for token in phrase.tokens] != ["none"]:
        places, text = _where(phrase)
        tactics = read_tactics(text, phrase.rules).changed(places=places)
        plans = (*(each for each in plans if each.places != places), tactics)
    standing.opening["plans"] = plans
    standing.shown[label] = [each.plain(exclude_defaults=True) for each in plans]
    described = [describe_tactics(each, phrase.rules) for each in plans]
    standing.changes[label] = say("war.standing_plans", plans=described)


@reads("leader")
def _leader(standing: Standing, phrase: Phrase, label: str) -> None:
    earlier = standing.opening.get("posts")
    posts: tuple[Post, ...] = earlier if isinstance(earlier, tuple) else ()
    if not phrase.has("none"):
        places = (*phrase.take("province"), *phrase.take("sea"))
        leaders = _leaders(phrase)
        if len(leaders) > 1 and len(places) > 1:
            raise Query("read.unpaired", line=phrase.line)
        posts += tuple(Post(lieutenant=each, places=places) for each in leaders)
    finish(phrase)
    standing.opening["posts"] = posts
    standing.shown[label] = [each.plain() for each in posts]
    standing.changes[label] = say("war.standing_posts", posts=[describe_post(p) for p in posts])


@reads("recall")
def _recall(standing: Standing, phrase: Phrase, label: str) -> None:
    yes = read_answer(phrase)
    standing.opening["recall"] = standing.shown[label] = yes
    standing.changes[label] = say("war.standing_recall", recall=yes)


def _where(phrase: Phrase) -> tuple[tuple[str, ...], str]:
    """`hold in Ashfen and Ashford` or `in Ashfen, hold`. A place within prose stays there."""
    places, text = [], phrase.text
    tokens = [t for t in phrase.tokens if "province" in t.means or "sea" in t.means]
    if tokens:
        name = "|".join(re.escape(token.text) for token in tokens)
        run = rf"(?:{name})(?:\s*(?:,|&|and)\s*(?:{name}))*"
        pattern = rf"^\s*(?:(?i:in|at)\s+)?{run}\s*[,:-]?|\b(?i:in|at)\s+{run}(?=\s*(?:[,;.]|$))"
        if found := re.search(pattern, text):
            places = [
                t.means.get("province") or t.means["sea"] for t in tokens if t.text in found[0]
            ]
            text = text[: found.start()] + text[found.end() :]
    return tuple(dict.fromkeys(places)), text


def _names_leader(phrase: Phrase, token: Token) -> bool:
    own = token.means.get("domain") == phrase.actor.name
    return own or "lieutenant" in token.means or token.word in ("me", "regent", "the", "and")


def _leaders(phrase: Phrase) -> tuple[str | None, ...]:
    staff = phrase.actor.lieutenants
    book = NameBook((spelling, name) for name in staff for spelling in (name, *name.split()))
    titles = fold(phrase.actor.regent).split()
    found: list[str | None] = []
    for token in phrase.left():
        own = token.means.get("domain") == phrase.actor.name or token.word in ("me", "regent", "i")
        if "lieutenant" in token.means:
            found.append(token.means["lieutenant"])
        elif own or (not token.known and fold(token.text) in titles):
            found.append(None)
        elif token.word in (*phrase.rules.words.filler, "lieutenant"):
            pass
        elif name := book.match(token.text).name:
            found.append(name)
        else:
            raise Query("war.which_leader", typed=token.text, choices=list(staff))
        token.used = True
    return tuple(dict.fromkeys(found)) or phrase.lacks("leader")
