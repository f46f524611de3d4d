"""Late turns, held mail, the outbox and the servers."""

from dataclasses import asdict

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from processor.console import choices, forms, visit
from processor.console.documents import download
from processor.console.guard import scoped
from processor.console.lists import paged
from processor.console.pages import page
from processor.engine.messages import say
from processor.office import submissions
from processor.office.desk import head, scope
from processor.office.post.tick import tick

routes = Blueprint("mail", __name__)


@routes.get("/mail")
@scoped
def waiting() -> str:
    with visit.reading() as tx:
        return page(tx, "mail", late=scope.late_turns(tx), held=paged(scope.held(tx), 20))


@routes.post("/mail/late/accept")
@scoped
def accept_late() -> Response:
    on_time = forms.flag("on_time")
    with visit.writing() as tx:
        player = scope.player(tx, forms.text("seat"))
        submissions.accept_late(tx, player, on_time=on_time)
    return visit.done(say("absence.late_accepted", seat=player.seat, on_time=on_time))


@routes.post("/mail/late/refuse")
@scoped
def refuse_late() -> Response:
    with visit.writing() as tx:
        player = scope.player(tx, forms.text("seat"))
        submissions.refuse_late(tx, player, forms.text("why"))
    return visit.done(say("absence.late_refused", seat=player.seat))


@routes.get("/mail/held")
@scoped
def held_mail() -> str:
    with visit.reading() as tx:
        opened = asdict(scope.open_held(tx, forms.number("id")))
        return page(tx, "held", seats=choices.seats(tx), **opened)


@routes.get("/mail/held/raw")
def raw() -> Response:
    with visit.reading() as tx:
        return download(scope.raw_held(tx, id := forms.number("id")), f"held-{id}.eml")


@routes.post("/mail/held/accept")
@scoped
def accept() -> Response:
    id, seat = forms.number("id"), forms.text("whose") or None
    with visit.writing() as tx:
        done = scope.accept_held(tx, id, seat, register=forms.flag("register"))
    state = done.taken and done.taken.submission.state
    words = say("held.done", id=id, seat=done.seat, state=state, commands=done.commands)
    if state == "late":
        words = say("console.held_late", seat=done.seat, commands=done.commands)
    return visit.done(words, to=url_for(".waiting"))


@routes.post("/mail/held/discard")
@scoped
def discard() -> Response:
    with visit.writing() as tx:
        scope.discard_held(tx, forms.number("id"), forms.text("why"))
    return visit.done(say("held.discarded", count=1), to=url_for(".waiting"))


@routes.get("/mail/outbox")
@scoped
def outbox() -> str:
    with visit.reading() as tx:
        mails = scope.outbox(tx, gone=True)
        mails.sort(key=lambda each: (each.state != "failed", each.state != "queued", -each.id))
        return page(tx, "outbox", mails=paged(mails, 50))


@routes.post("/mail/outbox/retry")
@scoped
def retry() -> Response:
    with visit.writing() as tx:
        count = len(scope.retry(tx, [forms.number("id")]))
    return visit.done(say("sending.retried", count=count))


@routes.post("/mail/outbox/retry-all")
def retry_all() -> Response:
    with visit.writing() as tx:
        count = len(scope.retry(tx))
    return visit.done(say("sending.retried", count=count))


@routes.post("/mail/tick")
def tick_now() -> Response:
    done = tick(visit.game())
    return visit.done(say("console.ticked", **asdict(done)), done.faults)


@routes.get("/mail/doctor")
def doctor() -> str:
    with visit.reading() as tx:
        return page(tx, "doctor")


@routes.post("/mail/doctor")
def examine() -> Response:
    for finding in head.examine(visit.game(), visit.who()):
        visit.tell(finding.message, finding.level)
    return redirect(url_for(".doctor"), 303)
