"""Reading and replacing the orders given for NPCs and absent players."""

from flask import Blueprint
from werkzeug import Response

from processor.console import forms, visit
from processor.console.guard import scoped
from processor.console.lists import matching, paged
from processor.console.pages import page
from processor.engine.messages import Message, say
from processor.office import players, receipts
from processor.office.desk import scope, seats

routes = Blueprint("stewards", __name__)


@routes.get("/stewards")
@scoped
def orders() -> str:
    with visit.reading() as tx:
        rows = matching(scope.stewardships(tx), lambda each: each.seat)
        rows.sort(key=lambda each: (not each.lines, each.seat))
        return page(tx, "stewards", stewards=paged(rows), sought=forms.text("q"))


@routes.get("/steward")
@scoped
def one() -> str:
    with visit.reading() as tx:
        player = scope.player(tx, forms.text("seat"))
        own = next((each for each in scope.stewardships(tx) if each.seat == player.seat), None)
        lines = own.lines if own else []
        form = tx.ruleset.grammar.read(lines)
        return page(
            tx,
            "steward",
            seat=player.seat,
            lines=lines,
            written=own is not None and own.policy is None,
            receipt=lines and receipts.text(tx, receipts.read(tx, player.seat, form)),
            policy=player.policy,
            policies=list(tx.ruleset.policies),
        )


@routes.post("/steward/orders")
@scoped
def write() -> Response:
    with visit.writing() as tx:
        player, remarks = scope.player(tx, forms.text("seat")), list[Message]()
        if forms.flag("clear"):
            players.clear_orders(tx, player)
        else:
            remarks += players.write_orders(tx, player, forms.text("text").splitlines()).remarks
    return visit.done(say("console.saved"), remarks)


@routes.post("/steward/policy")
@scoped
def set_policy() -> Response:
    with visit.writing() as tx:
        seats.change(tx, forms.text("seat"), policy=forms.text("policy") or None)
    return visit.done(say("console.saved"))
