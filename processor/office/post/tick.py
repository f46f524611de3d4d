"""One pass, which does all that is due. It may be repeated, or killed, at any moment."""

from dataclasses import dataclass, field
from datetime import datetime

from filelock import FileLock, Timeout
from jinja2 import TemplateError
from pydantic import TypeAdapter

from processor.documents.wording import template_fault
from processor.engine.messages import Message, Refusal
from processor.office.game import Game, Transaction
from processor.office.post import closing, held, joining
from processor.office.post.closing import Closing
from processor.office.post.customs import Customs, access_of, customs_of
from processor.office.post.fetching import Fetch, fetch
from processor.office.post.reading import read_unread
from processor.office.post.room import require_room
from processor.office.post.sending import Sending, send_outbox
from processor.office.publishing import catch_up_site
from processor.store.inbox import Mark

LOCK = "tick.lock"
WHO = "tick"
_LAST = "last pass"


@dataclass(slots=True)
class Pass:
    at: datetime
    busy: bool = False
    """Another pass was running, so this one did nothing."""
    fetched: int = 0
    read: int = 0
    held: int = 0
    reminded: list[str] = field(default_factory=list)
    closing: Closing | None = None
    sent: int = 0
    filed: int = 0
    failed: int = 0
    queued: int = 0
    faults: list[Message] = field(default_factory=list)
    """What could not be done. The rest was."""


def tick(game: Game) -> Pass:
    """Fetch, answer, remind, draft and send. A server's fault is in the result, not raised."""
    # The system lifts the lock when its process dies, so none is ever stale.
    lock = FileLock(game.folder / LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        return Pass(game.clock(), busy=True)
    try:
        return _pass(game)
    finally:
        lock.release()


def last_pass(tx: Transaction) -> Pass | None:
    mark = tx.session.get(Mark, _LAST)
    return TypeAdapter(Pass).validate_python(mark.facts) if mark else None


def _pass(game: Game) -> Pass:
    customs, access = customs_of(game.settings), access_of(game)
    require_room(game.folder)
    fetched = fetch(game, customs, access)
    done = Pass(fetched.began, fetched=fetched.stored, faults=list(fetched.faults))
    # A mistake in the game's own rules or templates needn't keep what is queued from going.
    try:
        _office_work(game, customs, fetched, done)
    except Refusal as refusal:
        done.faults.append(refusal.message)
    except TemplateError as error:
        done.faults.append(template_fault(error))
    _add(done, send_outbox(game, customs, access))
    done.faults += catch_up_site(game)
    with game.writing(WHO) as tx:
        facts = TypeAdapter(Pass).dump_python(done, mode="json")
        tx.session.merge(Mark(key=_LAST, at=done.at, facts=facts))
    return done


def _office_work(game: Game, customs: Customs, fetched: Fetch, done: Pass) -> None:
    with game.writing(WHO) as tx:
        held.release_recalled(tx, customs)
    done.read = read_unread(game, customs)
    with game.writing(WHO) as tx:
        joining.join(tx)
        done.held = held.report(tx)
        # Whoever seems to have sent nothing may be in a mailbox that couldn't be read.
        done.reminded = [] if fetched.faults else closing.remind(tx, customs)
    with game.writing(WHO) as tx:
        done.closing = closing.close(tx, customs, fetched)


def _add(done: Pass, sending: Sending) -> None:
    done.sent, done.filed = sending.sent, sending.filed
    done.failed, done.queued = sending.failed, sending.queued
    done.faults += sending.faults
