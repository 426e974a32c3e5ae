"""Nova Era's moves and positions in the rulebook's terms."""

from collections.abc import Iterator

from simkit.kernel import Data, Wording, changes_in, members, upcoming

from .card_text import ERA_NAMES, card_text
from .choices import FROM_HAND, start_card_at
from .components import Rules
from .decks import START_DECK
from .flow import mover
from .moves import NO_DIE, read
from .state import NONE, Die, Player, State, Tray, round_in_era
from .vocabulary import Act, Banner, DieColour, Phase, Place, Resource, Step

_ORDERS = {
    Act.DEVELOP: "develop {card}{colour} with {die}",
    Act.EXPAND: "expand into {card} with {die}",
    Act.RESEARCH: "research {card} with {die}",
    Act.ENLIST: "enlist {card} with {die}",
    Act.REDUCE_UNREST: "reduce unrest with {die}",
    Act.GAIN_RESOURCES: "gain resources with {die}",
    Act.REPAIR: "repair with {die}",
    Act.FLIP: "flip {die} with {card}",
    Act.PRODUCE: "produce with {card}",
    Act.END_PRODUCTION: "end production",
    Act.DAMAGE: "damage {card}",
    Act.RETIRE: "send {card} to the past",
    Act.RESTORE: "turn {card} face up",
    Act.END_REPAIR: "repair no more",
    Act.COPY: "copy {card}",
    Act.GIVE_UP_DIE: "give up {die}",
}


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    kind, subject, slot, colour = read(action)
    act, player = Act(kind), state.players[mover(state, rules)]
    if act == Act.PICK:
        return f"pick zone {subject + 1}: {_dice(state.zones[subject])}"
    if act in (Act.TAKE, Act.PAY):
        return f"{'take' if act == Act.TAKE else 'return'} 1 {Resource(subject).word}"
    if act == Act.RETIRE and slot == FROM_HAND:
        if not player.start_cards:  # The hand is secret from whoever is told.
            return "box a starting card"
        card = rules.decks[START_DECK].cards[start_card_at(player, subject)]
        return f"box {data.name('cards', card)}"
    words = _ORDERS[act].format(
        card=data.name("cards", subject) if "{card}" in _ORDERS[act] else "",
        colour=""
        if rules.cards[subject].or_colour == Banner.NONE
        else f" as {Banner(colour).word}",
        die="no die" if slot == NO_DIE else f"the {_die(player.dice.dice[slot])}",
    )
    return words + _reason(state)


def _reason(state: State) -> str:
    kind = upcoming(state.pending).kind if state.pending.count else NONE
    if kind in (Step.STRIKE, Step.RUIN):
        return " (disaster)"
    return " (Civil War)" if kind == Step.CIVIL_WAR else ""


def _die(die: Die) -> str:
    return f"{DieColour(die.colour).word} {die.value}"


def _dice(tray: Tray) -> str:
    return ", ".join(map(_die, tray.dice[: tray.size])) or "none"


def _holdings(player: Player) -> dict[str, int]:
    resources = dict(zip(Resource.words(), player.resources, strict=True))
    return {"VP": player.vp, **resources, "unrest": player.unrest}


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    return "\n".join(_changes(before, after, rules, data))


def _changes(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    if before.phase == Phase.ROLL:
        yield _calendar(after, rules)
        yield from _zones(after, rules)
    if after.scorings > before.scorings:
        yield f"Era {ERA_NAMES[before.era]} is scored."
    for seat in range(rules.players):
        yield from _seat_changes(before, after, seat)
    yield from _card_changes(before, after, rules, data)
    if before.phase <= Phase.ADVANCE < after.phase:
        yield _tracks(after, rules, data)
    if after.dark_ages > before.dark_ages:
        yield "A Dark Age."
    for disaster, name in zip(rules.disasters, data.names("disasters").values(), strict=True):
        if after.tracks[disaster.colour] < before.tracks[disaster.colour]:
            yield f"Disaster: {name}."
    if after.era > before.era:
        yield from _table(after, rules, data)


def _seat_changes(before: State, after: State, seat: int) -> Iterator[str]:
    old, new = before.players[seat], after.players[seat]
    if new.civil_wars > old.civil_wars:
        yield f"Seat {seat + 1} has a Civil War."
    if changed := changes_in(_holdings(old), _holdings(new)):
        yield f"Seat {seat + 1}: {changed}."
    if new.dropped and not old.dropped:
        yield f"Seat {seat + 1} is in unrest, and its dice drop to: {_dice(new.dice)}."


def _card_changes(before: State, after: State, rules: Rules, data: Data) -> Iterator[str]:
    """Those that no move names: evolutions, grants and obsolescence."""
    for card in range(rules.cards_count):
        was, spot = before.spots[card].place, after.spots[card]
        if was == spot.place:
            continue
        name, seat = data.name("cards", card), f"Seat {spot.seat + 1}"
        if was == Place.UNSEEN and spot.place == Place.HAND:
            yield f"{seat} takes the evolution {name}."
        elif was == Place.PROMISED:
            yield f"{seat} is granted {name}."
        elif spot.place == Place.ACTIVE and was != Place.DAMAGED:
            printed = rules.cards[card]
            if named := printed.makes_obsolete[: printed.makes_obsolete_count]:
                yield f"Obsolete: {data.listed('cards', named)}."


def _calendar(state: State, rules: Rules) -> str:
    return (
        f"Era {ERA_NAMES[state.era]}, round {round_in_era(state, rules) + 1}. "
        f"Seat {state.first + 1} is the first player."
    )


def _zones(state: State, rules: Rules) -> Iterator[str]:
    for number, zone in enumerate(state.zones[: rules.players + 1], start=1):
        if zone.size:
            yield f"Zone {number}: {_dice(zone)}."


def _tracks(state: State, rules: Rules, data: Data) -> str:
    names = {DieColour[row["colour"].upper()]: row["name"] for row in data["disasters"].values()}
    tracks = (
        f"{name} ({colour.word}) {state.tracks[colour]}/{rules.last_spaces[colour]}"
        for colour, name in (names | {DieColour.BLACK: "Dark Age"}).items()
    )
    return f"Tracks: {', '.join(tracks)}."


def _table(state: State, rules: Rules, data: Data) -> Iterator[str]:
    for number, column in enumerate(state.display[: rules.table.columns], start=1):
        if cards := column.cards[: column.height][::-1]:
            above = f", then {data.listed('cards', cards[1:])}" if cards[1:] else ""
            yield f"Column {number}: {card_text(data, cards[0])}{above}."
    for card in state.offer.cards[: state.offer.size]:
        yield f"Offer: {card_text(data, card)}."


def _player(state: State, rules: Rules, data: Data, seat: int) -> Iterator[str]:
    player = state.players[seat]
    holdings = ", ".join(f"{amount} {key}" for key, amount in _holdings(player).items())
    yield f"Seat {seat + 1}: {holdings}. Dice: {_dice(player.dice)}."
    for card in player.tableau.cards[: player.tableau.size]:
        spot = state.spots[card]
        label = "personality" if spot.colour == Banner.NONE else Banner(spot.colour).word
        damaged = ", damaged" if spot.place == Place.DAMAGED else ""
        yield f"  {label.capitalize()}{damaged}: {card_text(data, card)}."
    if player.token.target != NONE:
        yield f"  Copying: {card_text(data, player.token.target)}."
    secret = [rules.decks[START_DECK].cards[number] for number in members(player.start_cards)]
    for card in [*secret, *player.hand.cards[: player.hand.size]]:
        yield f"  In hand: {card_text(data, card)}."
    if len(secret) < player.start_size:
        yield f"  In hand: {player.start_size} hidden."


def state(state: State, rules: Rules, data: Data) -> str:
    players = (line for seat in range(rules.players) for line in _player(state, rules, data, seat))
    board = [_calendar(state, rules), _tracks(state, rules, data), *_zones(state, rules)]
    return "\n".join([*board, *_table(state, rules, data), *players])


WORDING = Wording(action, state, outcome)
