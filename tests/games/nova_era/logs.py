"""Reading what compiled games recorded."""


def logged(match, played, channel):
    """The entries of one event or track."""
    declared = match.setting.ledger.declarations
    names = [one.name for one in (*declared.events, *declared.tracks)]
    return played.log[played.log["channel"] == names.index(channel)]


def columns(match, played):
    """Each column of the ledger, with a row for each game."""
    places = match.setting.ledger.places
    return {one.column.name: one.read(played.ledgers, match.players) for one in places}
