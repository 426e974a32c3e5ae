"""Reading what compiled games recorded."""

from tests.support import channel_number


def logged(match, played, channel):
    """The entries of one event or track."""
    return played.log[played.log["channel"] == channel_number(match, channel)]


def columns(match, played):
    """Each column of the ledger, with a row for each game."""
    places = match.setting.ledger.places
    return {one.column.name: one.read(played.ledgers, match.players) for one in places}
