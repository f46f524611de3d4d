"""Outgoing mail, written in the transaction that caused it."""

from datetime import datetime
from typing import Literal

from sqlalchemy import String, bindparam, func, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column, undefer

from processor.store.base import Base, Packed

State = Literal["queued", "sent", "filed", "logged", "failed", "cancelled"]
"""With no server a mail is `filed` in a folder; with no DM's address a notice is `logged`."""


class Outgoing(Base):
    __tablename__ = "outbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    message_id: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    """Such as `receipt`, `sheet` or `notice`."""
    turn: Mapped[int | None] = mapped_column(index=True)
    """The turn that it is about. It is cancelled if a rollback closes that turn."""
    seat: Mapped[str | None]
    recipients: Mapped[list[str]]
    subject: Mapped[str]
    digest: Mapped[str | None]
    """Of a sheet, so that publishing again mails only those that changed."""
    created_at: Mapped[datetime]
    state: Mapped[State] = mapped_column(String, default="queued", index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None]
    sent_at: Mapped[datetime | None]
    error: Mapped[str | None]
    raw: Mapped[bytes] = mapped_column(Packed, deferred=True)


_WHOLE = select(Outgoing).filter_by(id=bindparam("id")).options(undefer(Outgoing.raw))
_LAST = select(func.max(Outgoing.id))
_AFTER = select(Outgoing).where(Outgoing.id > bindparam("id"))


def whole(session: Session, id: int) -> Outgoing:
    return session.scalars(_WHOLE, {"id": id}).one()


def last_id(session: Session) -> int:
    return session.scalar(_LAST) or 0


def after(session: Session, id: int) -> list[Outgoing]:
    return list(session.scalars(_AFTER, {"id": id}))


def in_state(session: Session, *states: State) -> list[Outgoing]:
    query = select(Outgoing).where(Outgoing.state.in_(states)).order_by(Outgoing.id)
    return list(session.scalars(query))


def count(session: Session, state: State) -> int:
    return session.scalar(select(func.count(Outgoing.id)).filter_by(state=state)) or 0


def any_in(session: Session, state: State) -> bool:
    return session.scalar(select(Outgoing.id).filter_by(state=state).limit(1)) is not None


def sheets(session: Session, turn: int) -> dict[str, str]:
    """The digest of the last sheet that each seat has, or is about to get."""
    query = select(Outgoing.seat, Outgoing.digest).filter_by(turn=turn, kind="sheet")
    query = query.where(Outgoing.state.not_in(("cancelled", "failed"))).order_by(Outgoing.id)
    return {seat: digest for seat, digest in session.execute(query) if seat and digest}


def cancel(session: Session, turn: int) -> int:
    change = update(Outgoing).filter_by(turn=turn, state="queued").values(state="cancelled")
    return len(session.scalars(change.returning(Outgoing.id)).all())
