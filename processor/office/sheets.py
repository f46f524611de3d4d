"""The mail that opens a turn: a summary, with the sheet and the next form attached."""

import hashlib
from collections.abc import Sequence
from functools import cache

from pydantic_core import to_json

from processor.engine.messages import Json, Message, Refusal, say
from processor.engine.ruleset import SheetFormat
from processor.office import announcements, calendar, deadlines, outbox, papers, roster
from processor.office.game import Transaction
from processor.office.outbox import Attachment
from processor.office.papers import Papers
from processor.store.outbox import Outgoing
from processor.store.players import Player


def start(tx: Transaction) -> list[Outgoing]:
    """Mail each player the opening sheet, a form and the guide. Sets a deadline if none is."""
    if tx.campaign.started_at:
        raise Refusal("game.started")
    tx.require_play()
    tx.campaign.started_at = tx.now
    if tx.turn.deadline is None or tx.turn.deadline < tx.today:
        tx.turn.deadline = calendar.next_deadline(tx)
    opening = papers.opening(tx)
    guide_in = cache(lambda format: guide(opening, format))
    sent = [
        mail_sheet(tx, player, opening, enclosures=[guide_in(player.format)])
        for player in roster.present(tx)
        if player.addresses and not player.npc
    ]
    announcements.begin(tx)
    announcements.announce(tx)
    tx.log(say("audit.started"))
    return [mail for mail in sent if mail]


def guide(of: Papers, format: SheetFormat) -> Attachment:
    return of.attach("guide", of.reference(), format)


def mail_sheet(
    tx: Transaction,
    player: Player,
    opening: Papers | None = None,
    *,
    remarks: Sequence[Message] = (),
    enclosures: Sequence[Attachment] = (),
    correction: bool = False,
    unless: str | None = None,
    in_reply_to: str | None = None,
) -> Outgoing | None:
    """Nothing is queued if the sheet's digest is `unless`, or the seat has no address."""
    opening = opening or papers.opening(tx)
    sheet = opening.sheet(player, correction=correction)
    playing = deadlines.plays(player) and tx.turn.state != "over"
    form = opening.form(player) if playing else None
    digest = _digest(sheet, form)
    if digest == unless or not player.addresses:
        return None
    attached = [opening.attach("sheet", sheet, player.format)]
    if form:
        attached.append(_form(opening, form, player))
    view = {key: sheet[key] for key in ("seat", "code", "deadline", "summary", "correction")} | {
        "first": not opening.reports,
        "over": tx.turn.state == "over",
        "remarks": list(remarks),
        "sheet_file": attached[0].name,
        "form_file": form and attached[1].name,
        "enclosed": [each.name for each in enclosures],
    }
    about = {key: view[key] for key in ("seat", "correction", "over")}
    mail = outbox.tell_player(
        tx,
        player,
        "sheet",
        say("sheet.subject", turn=tx.turn.number, **about),
        outbox.text(tx, "mail/sheet", view),
        attachments=[*attached, *enclosures],
        in_reply_to=in_reply_to,
    )
    if mail:
        mail.digest = digest
    return mail


def mail_form(tx: Transaction, player: Player, in_reply_to: str | None = None) -> Outgoing | None:
    tx.require_play()
    blank = papers.blank(tx)
    form = blank.form(player)
    attached = _form(blank, form, player)
    view = {key: form[key] for key in ("seat", "code", "deadline")} | {"form_file": attached.name}
    subject = say("sheet.form_subject", seat=player.seat, turn=tx.turn.number)
    body = outbox.text(tx, "mail/form", view)
    return outbox.tell_player(
        tx, player, "form", subject, body, attachments=[attached], in_reply_to=in_reply_to
    )


def _form(of: Papers, view: Json, player: Player) -> Attachment:
    """A web page can't be filled in."""
    return of.attach("form", view, "rtf" if player.format == "html" else player.format)


def _digest(sheet: Json, form: Json | None) -> str:
    lasting = [
        {key: value for key, value in view.items() if key not in ("correction", "code", "address")}
        for view in (sheet, form or {})
    ]
    return hashlib.sha256(to_json(lasting)).hexdigest()[:16]
