"""Answering a player's mail, at the registered addresses only, and not without end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from processor.engine.messages import Message, say
from processor.mail.message import Mail
from processor.office import deadlines, outbox, submissions
from processor.office.game import Transaction
from processor.office.post.customs import Customs
from processor.store import inbox
from processor.store import outbox as stored
from processor.store.inbox import Answered
from processor.store.players import Player

UNCAPPED = "code"
"""The kind of mail that must arrive. It can't loop, since it ends the code that asked for it."""


def answer(
    tx: Transaction,
    player: Player,
    mail: Mail,
    subject: Message,
    body: Message | str,
    kind: str = "answer",
) -> None:
    words = body if isinstance(body, str) else tx.wording.say(body)
    outbox.tell_player(tx, player, kind, subject, words, in_reply_to=mail.message_id, lasting=True)


def held(
    tx: Transaction,
    player: Player,
    mail: Mail,
    arrived: datetime,
    reasons: Sequence[Message],
    *,
    orders: bool,
    settled: bool = False,
) -> None:
    """Say why a mail is held. If it is `settled`, the player need do nothing."""
    view = {
        "reasons": reasons,
        "when": deadlines.moment(arrived, player.timezone),
        "orders": orders,
        "settled": settled,
        "foreign": any(each["say"] == "held.unregistered" for each in reasons),
        "plays": deadlines.plays(player),
        "stands": submissions.which_stands(tx, player),
    }
    answer(
        tx, player, mail, say("held.subject", seat=player.seat), outbox.text(tx, "post/held", view)
    )


@contextmanager
def capped(tx: Transaction, customs: Customs) -> Iterator[None]:
    """What is queued inside, in answer to one mail, is cancelled for a seat that is past its cap.

    Only the answers are: whatever the mail asked for is still done.
    """
    before = stored.last_id(tx.session)
    yield
    answers = [row for row in stored.after(tx.session, before) if row.kind != UNCAPPED]
    for seat in dict.fromkeys(row.seat for row in answers if row.seat):
        day = inbox.answered_since(tx.session, seat, tx.now - timedelta(days=1))
        hour = [at for at in day if at > tx.now - timedelta(hours=1)]
        left = min(customs.replies_per_day - len(day), customs.replies_per_hour - len(hour))
        if left > 0:
            tx.session.add(Answered(seat=seat, at=tx.now))
        if left > 1:
            continue
        for row in answers:
            if row.seat == seat:
                row.state = "cancelled"
        if left == 1:
            subject, body = say("answer.capped_subject", seat=seat), say("answer.capped", seat=seat)
            outbox.tell_player(tx, tx.player(seat), "answer", subject, tx.wording.say(body))
