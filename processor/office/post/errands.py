"""Carrying out a player's commands, and answering them in one mail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo

from processor.engine.messages import Message, Refusal, say
from processor.office import deadlines, outbox, players, sheets, submissions
from processor.office.game import Transaction
from processor.office.post import absence, addresses, answers
from processor.office.post.arrival import Arrival
from processor.office.post.commands import Command
from processor.office.post.customs import Customs, Verb
from processor.office.post.dates import day_in
from processor.store import inbox
from processor.store import submissions as stored
from processor.store.database import StoreFailure
from processor.store.players import Player

MOST_COMMANDS = 10


@dataclass(frozen=True)
class Errands:
    """Each method refuses before it changes anything, and gives what the player is to be told."""

    tx: Transaction
    customs: Customs
    player: Player
    arrival: Arrival

    def run(self, commands: Sequence[Command]) -> None:
        errands: dict[Verb | None, Callable[[Command], Message | str | None]] = {
            "help": self._help,
            "sheet": self._sheet,
            "form": self._form,
            "away": self._away,
            "back": self._back,
            "withdraw": self._withdraw,
            "code": self._code,
            "address": self._address,
            "status": self._status,
            None: self._unknown,
        }
        # A form is made after the code on it, and a status after all that changes it.
        order = {"code": -1, "status": 1, "help": 2}
        commands = sorted(commands[:MOST_COMMANDS], key=lambda c: order.get(c.verb or "", 0))
        said = []
        for command in commands:
            try:
                said.append(errands[command.verb](command))
            except StoreFailure:
                raise
            except Refusal as refusal:
                said.append(say("command.refused", line=command.line, why=refusal.message))
        if paragraphs := [self.tx.wording.worded(each).strip() for each in said if each]:
            kind = answers.UNCAPPED if commands[0].verb == "code" else "answer"
            subject = say("answer.subject", seat=self.player.seat)
            body = "\n\n".join(paragraphs)
            answers.answer(self.tx, self.player, self.arrival.mail, subject, body, kind)

    def _help(self, command: Command) -> str:
        spelt = {verb: spellings[0] for verb, spellings in self.customs.commands.items()}
        view = {"commands": spelt, "example": self.tx.today + timedelta(days=30)}
        return outbox.text(self.tx, "post/help", view)

    def _unknown(self, command: Command) -> Message:
        return say("command.unknown", line=command.line, help=self._help(command))

    def _status(self, command: Command) -> str:
        tx, player = self.tx, self.player
        where = (tx.session, tx.turn.number, player.seat)
        standing = stored.current(*where)
        away = player.away_until if player.away_until and player.away_until >= tx.today else None
        view = {
            "seat": player.seat,
            "state": tx.turn.state,
            "plays": deadlines.plays(player),
            "deadline": deadlines.worded(tx, player),
            "stands": submissions.which_stands(tx, player),
            "orders": [block.entries[0].line for block in standing.form.blocks] if standing else [],
            "late": bool(stored.of_seat(*where, "late")),
            "held": len(inbox.held(tx.session, "waiting", turn=tx.turn.number, seat=player.seat)),
            "away": away and deadlines.day_of(away),
            "misses": player.misses,
            "addresses": list(player.addresses),
        }
        return outbox.text(tx, "post/status", view)

    def _sheet(self, command: Command) -> None:
        sheets.mail_sheet(self.tx, self.player, in_reply_to=self.arrival.mail.message_id)

    def _form(self, command: Command) -> None:
        sheets.mail_form(self.tx, self.player, self.arrival.mail.message_id)

    def _away(self, command: Command) -> Message:
        today = self.arrival.row.arrived_at.astimezone(ZoneInfo(self.player.timezone)).date()
        day = day_in(command.argument, today, self.customs.months)
        if day < today:
            raise Refusal("command.past", day=deadlines.day_of(day))
        if (day - today).days > (most := self.customs.longest_absence):
            raise Refusal("command.too_long", day=deadlines.day_of(day), most=most)
        return absence.note(self.tx, self.player, day, self._why)

    def _back(self, command: Command) -> Message:
        return absence.note(self.tx, self.player, None, self._why)

    def _withdraw(self, command: Command) -> Message:
        tx, player, row = self.tx, self.player, self.arrival.row
        standing = stored.current(tx.session, tx.turn.number, player.seat)
        stands = submissions.which_stands(tx, player)
        if standing and standing.mail == row.id:
            raise Refusal("command.withdraw_with_turn", stands=stands)
        if standing and standing.received_at > row.arrived_at:
            raise Refusal("command.withdraw_overtaken", stands=stands)
        if standing and deadlines.is_late(tx, player, row.arrived_at):
            raise Refusal("command.withdraw_late", stands=stands)
        submissions.withdraw(tx, player)
        deadline = deadlines.worded(tx, player)
        return say("command.withdrawn", seat=player.seat, turn=tx.turn.number, deadline=deadline)

    def _code(self, command: Command) -> Message:
        code = players.renew_code(self.tx, self.player)
        return say("command.code", seat=self.player.seat, code=code)

    def _address(self, command: Command) -> Message:
        mail = self.arrival.mail
        return addresses.ask(self.tx, self.customs, self.player, mail, command.argument)

    @property
    def _why(self) -> str:
        return self.tx.wording.say(say("command.by_mail"))
