"""Agreements: offering, concluding and ending them."""

from processor.birthright.agreement import Agreement
from processor.birthright.turn import Turn
from processor.birthright.world import World
from processor.engine.messages import Message, say


def describe_agreement(agreement: Agreement) -> Message:
    tribute = agreement.tribute
    return say(
        "agreement.terms",
        parties=list(agreement.parties),
        number=agreement.number,
        terms=list(agreement.terms),
        tribute=tribute and tribute.plain(),
        text=agreement.text,
        public=agreement.public,
    )


def between(world: World, one: str, other: str) -> list[Agreement]:
    found = [each for each in world.agreements_of(one) if each.other(one) == other]
    return sorted(found, key=lambda each: each.number)


def offer(turn: Turn, agreement: Agreement) -> Agreement:
    """Record a proposal under the pair's next number."""
    number = max((each.number for each in between(turn.world, *agreement.parties)), default=0) + 1
    agreement = agreement.changed(number=number, state="proposed", since=turn.world.turn)
    turn.world.put_agreement(agreement)
    return agreement


def conclude(turn: Turn, agreement: Agreement) -> None:
    turn.world.put_agreement(agreement.changed(state="in force", since=turn.world.turn))
    _spread(turn, agreement, say("agreement.concluded", what=describe_agreement(agreement)))


def end(turn: Turn, agreement: Agreement, by: str) -> None:
    turn.world.put_agreement(agreement.changed(state="ended", since=turn.world.turn))
    was = agreement.state
    ended = say("agreement.ended", what=describe_agreement(agreement), by=by, was=was)
    _spread(turn, agreement.changed(public=agreement.public and was == "in force"), ended)


def _spread(turn: Turn, agreement: Agreement, message: Message) -> None:
    turn.remark(message)
    for party in agreement.parties:
        turn.tell(party, message)
    if agreement.public:
        turn.record.news.append(message)
