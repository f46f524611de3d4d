"""What several pages offer in a drop-down list."""

from processor.office import history
from processor.office.desk import scope
from processor.office.game import Transaction


def seats(tx: Transaction) -> list[str]:
    """Those in the DM's remit."""
    return sorted(each.seat for each in scope.seats(tx))


def turns(tx: Transaction) -> list[int]:
    """The one in play, and then back to the first."""
    return [tx.turn.number, *reversed(history.published(tx))]
