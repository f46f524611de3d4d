"""Incoming mail, kept as it came, and what became of it."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, String, bindparam, delete, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship, undefer

from processor.engine.messages import Json, Message
from processor.store.base import Base

HeldState = Literal["waiting", "recalled", "accepted", "discarded", "superseded"]
"""One that is `recalled` waits for no DM, only for the turn before to be published again."""


class Folder(Base):
    """How far a folder of a mailbox has been fetched."""

    __tablename__ = "folders"

    name: Mapped[str] = mapped_column(primary_key=True)
    uidvalidity: Mapped[int]
    uid: Mapped[int]


class Incoming(Base):
    __tablename__ = "inbox"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(unique=True)
    folder: Mapped[str]
    arrived_at: Mapped[datetime]
    size: Mapped[int]
    unread: Mapped[bool] = mapped_column(default=True, index=True)
    tries: Mapped[int] = mapped_column(default=0)
    """Counted before the reader has it and cleared after, so that a killer is known."""
    opened: Mapped[int] = mapped_column(default=0)
    """How often the reader has got through it. Above 1, a pass died while acting on it."""
    sender: Mapped[str] = mapped_column(default="")
    subject: Mapped[str] = mapped_column(default="")
    raw: Mapped[bytes] = mapped_column(deferred=True)
    """Of a mail that is too large, the headers alone."""


class Held(Base):
    """A mail, or one of the turns in it, that is for the DM to decide on."""

    __tablename__ = "held"
    __table_args__ = (Index(None, "turn", "seat"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    mail_id: Mapped[int] = mapped_column(ForeignKey("inbox.id"))
    part: Mapped[int]
    """Which of the mail's turns."""
    turn: Mapped[int]
    seat: Mapped[str | None]
    """Only if the mail had its code or came from its address. Anyone can write a name."""
    orders: Mapped[bool]
    """It is, or may be, a turn."""
    reason: Mapped[Message]
    state: Mapped[HeldState] = mapped_column(String, default="waiting", index=True)
    report: Mapped[bool]
    """The DM is yet to be told of it."""
    mail: Mapped[Incoming] = relationship(lazy="joined")


class Letter(Base):
    """What a player wrote that is no order."""

    __tablename__ = "letters"
    __table_args__ = (Index(None, "turn", "seat"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    mail_id: Mapped[int | None] = mapped_column(ForeignKey("inbox.id"))
    turn: Mapped[int]
    seat: Mapped[str]
    received_at: Mapped[datetime]
    subject: Mapped[str]
    text: Mapped[str]
    vouched: Mapped[bool]
    """It came with the code, or the DM accepted it. A sender's address alone can be forged."""
    handled_at: Mapped[datetime | None]
    handled_by: Mapped[str | None]


class AddressChange(Base):
    """Asked for at the old address, and not yet confirmed at the new."""

    __tablename__ = "address_changes"

    seat: Mapped[str] = mapped_column(primary_key=True)
    old: Mapped[str]
    new: Mapped[str] = mapped_column(index=True)
    token: Mapped[str]
    code: Mapped[str]
    """The change lapses if the seat's code is renewed."""
    asked_at: Mapped[datetime]


class Answered(Base):
    """One for each mail that a seat's player was answered in the last day."""

    __tablename__ = "answered"

    id: Mapped[int] = mapped_column(primary_key=True)
    seat: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime]


class Mark(Base):
    """That something was done, such as a reminder, which is to be done only once."""

    __tablename__ = "marks"

    key: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    facts: Mapped[Json | None]


# A pass runs these for every mail, and building a query costs more than running it.
_WHOLE = select(Incoming).filter_by(id=bindparam("mail")).options(undefer(Incoming.raw))
_AMEND = update(Incoming).filter_by(id=bindparam("mail"))
_FORGET = delete(Answered).where(
    Answered.seat == bindparam("seat"), Answered.at < bindparam("since")
)
_ANSWERED = select(Answered.at).filter_by(seat=bindparam("seat"))
_WAITING_TURNS = select(Held).filter_by(
    turn=bindparam("turn"), seat=bindparam("seat"), orders=True, state="waiting"
)


def known(session: Session, digests: Collection[str]) -> set[str]:
    return set(session.scalars(select(Incoming.digest).where(Incoming.digest.in_(digests))))


def ever_fetched(session: Session) -> bool:
    return session.scalar(select(Folder.name).limit(1)) is not None


def unread(session: Session) -> list[int]:
    """In order of arrival."""
    query = select(Incoming.id).filter_by(unread=True).order_by(Incoming.arrived_at, Incoming.id)
    return list(session.scalars(query))


def whole(session: Session, id: int) -> Incoming:
    return session.scalars(_WHOLE, {"mail": id}).one()


def amend(session: Session, id: int, **columns: object) -> None:
    """Without loading the mail."""
    session.connection().execute(_AMEND, {"mail": id, **columns})


def held(session: Session, *states: HeldState, **columns: object) -> list[Held]:
    query = select(Held).filter_by(**columns).order_by(Held.id)
    return list(session.scalars(query.where(Held.state.in_(states)) if states else query))


def waiting_turns(session: Session, turn: int, seat: str) -> list[Held]:
    return list(session.scalars(_WAITING_TURNS, {"turn": turn, "seat": seat}))


def held_seats(session: Session, turn: int) -> set[str]:
    """Those with a turn that is held, which is therefore no miss."""
    query = select(Held.seat).filter_by(turn=turn, orders=True)
    seats = session.scalars(query.where(Held.state.in_(("waiting", "recalled"))))
    return set(filter(None, seats))


def letters(session: Session, **columns: object) -> list[Letter]:
    query = select(Letter).filter_by(**columns).order_by(Letter.received_at, Letter.id)
    return list(session.scalars(query))


def address_changes(session: Session, **columns: object) -> list[AddressChange]:
    return list(session.scalars(select(AddressChange).filter_by(**columns)))


def answered_since(session: Session, seat: str, since: datetime) -> list[datetime]:
    """Earlier ones are forgotten."""
    session.connection().execute(_FORGET, {"seat": seat, "since": since})
    return list(session.scalars(_ANSWERED, {"seat": seat}))


def first_time(session: Session, at: datetime, *key: object) -> bool:
    name = "/".join(map(str, key))
    if session.get(Mark, name):
        return False
    session.add(Mark(key=name, at=at))
    return True


def take_marks(session: Session, *key: object) -> list[str]:
    """Remove those that begin with this key. Gives the rest of each one's."""
    start = "".join(f"{part}/" for part in key)
    gone = delete(Mark).where(Mark.key.startswith(start, autoescape=True)).returning(Mark.key)
    return sorted(each.removeprefix(start) for each in session.scalars(gone))
