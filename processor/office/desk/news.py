"""The DMs' articles. One is on the public site at once, and on the next sheets."""

from dataclasses import dataclass
from datetime import datetime

from processor.engine.messages import Message, Refusal, say
from processor.office import publishing, roster
from processor.office.desk import circulars, limits, remit
from processor.office.game import Game, Transaction
from processor.store import articles
from processor.store.articles import Article


@dataclass(frozen=True, slots=True)
class Story:
    id: int
    turn: int
    at: datetime
    title: str
    body: str
    byline: str
    who: str


@dataclass(frozen=True, slots=True)
class Posted:
    id: int
    warnings: list[Message]


def listed(tx: Transaction) -> list[Story]:
    """The latest first."""
    found = reversed(articles.standing(tx.session))
    return [Story(a.id, a.turn, a.at, a.title, a.body, a.byline, a.who) for a in found]


def post(
    game: Game, who: str, title: str, body: str, *, byline: str = "", mail: bool = False
) -> Posted:
    """With `mail`, which is for the head, every player is sent it now too."""
    with game.writing(who) as tx:
        article = add(tx, title, body, byline=byline, mail=mail)
    return Posted(article.id, publishing.update_site(game))


def withdraw(game: Game, who: str, id: int) -> list[Message]:
    """One's own or, for the head, anyone's. Gives warnings."""
    with game.writing(who) as tx:
        article = tx.session.get(Article, id)
        if article is None or article.withdrawn:
            raise Refusal("article.unknown", id=id)
        if remit.of(tx).name != article.who:
            remit.require_head(tx)
        article.withdrawn = True
        tx.log(say("article.withdrew_log", title=article.title))
    return publishing.update_site(game)


def add(tx: Transaction, title: str, body: str, *, byline: str = "", mail: bool = False) -> Article:
    """The caller updates the site, once the transaction is committed."""
    title, body = limits.line(title), limits.prose(body)
    words = {"title": title, "body": body, "byline": limits.line(byline, needed=False)}
    if mail:
        remit.require_head(tx)
        subject, text = say("article.subject", title=title), circulars.worded(tx, "article", words)
        circulars.send(tx, roster.playing(tx), subject, text)
    article = Article(turn=tx.turn.number, at=tx.now, who=remit.of(tx).name, **words)
    tx.session.add(article)
    tx.log(say("article.posted_log", title=title))
    tx.session.flush()
    return article
