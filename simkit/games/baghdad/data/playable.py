"""Why a data set cannot be played. Each fault is named by the value or row to blame."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from simkit.kernel import Data, Problem

from ..rules import components as box
from ..rules.vocabulary import Gain, Good, Kind, Section

_AMOUNTS_OF_GOODS = {
    **dict.fromkeys(("starting_cards", "day_cards", "board_rewards", "library"), "reward"),
    **dict.fromkeys(("port_slots", "palace_spaces"), "reward"),
    **dict.fromkeys(("tiles", "river"), "gives"),
    "buildings": "effect",
    "pieces": "cost",
}


def check(data: Data, players: int) -> Iterator[Problem]:
    yield from _check_favour(data)
    yield from _check_layout(data)
    yield from _check_goods(data)
    yield from _check_cards(data, players)
    yield from _check_boards(data, players)
    yield from _check_city(data, players)
    yield from _check_river(data)
    yield from _check_palace(data)


def decks(data: Data, players: int) -> Iterator[list[dict[str, Any]]]:
    """The day deck and the night deck."""
    for table in ("day_cards", "night_cards"):
        used = (card for card in data[table].values() if card["players"] <= players)
        yield [card for card in used for _ in range(card["copies"])]


def _check_favour(data: Data) -> Iterator[Problem]:
    spaces = len(data["favour_track"])
    if spaces % 2 == 0 or spaces < 3:
        yield Problem("favour_track", "it needs a start space, and as many above it as below")
    if max(data["start"]["favour"]) > spaces // 2:
        yield Problem("start.favour", f"the top of the track is {spaces // 2}")


def _check_layout(data: Data) -> Iterator[Problem]:
    placings = Counter(data["layout"].values())
    for area, prefix in (("river", "port_"), ("palace", "column_")):
        forced = {place: count for place, count in placings.items() if place.startswith(prefix)}
        for place in (place for place, count in forced.items() if count > 1):
            yield Problem("layout", f"two scoring tiles are forced to {place}")
        if placings[area] + sum(forced.values()) > box.PORTS:
            yield Problem("layout", f"the {area} has room for only {box.PORTS} scoring tiles")


def _check_goods(data: Data) -> Iterator[Problem]:
    absent = Good.words()[data["goods"] :]
    for table, column in _AMOUNTS_OF_GOODS.items():
        for key, row in data[table].items():
            for good in (good for good in absent if row[column].get(good)):
                cause = f"{good} is not among the {data['goods']} goods in the game"
                yield Problem(f"{table}.{key}.{column}", cause)


def _check_cards(data: Data, players: int) -> Iterator[Problem]:
    days, nights = map(len, decks(data, players))
    if days < data["display_slots"]:
        yield Problem("day_cards", f"{days} cannot fill the display with {players} players")
    if days + nights > box.MOST_CARDS:
        yield Problem("day_cards", f"the two decks hold at most {box.MOST_CARDS} cards together")
    hands = Counter(card["hand"] for card in data["starting_cards"].values())
    sizes = {hands[board] for board in data["boards"]}
    if len(sizes) > 1 or not sizes <= set(range(1, box.MOST_IN_HAND + 1)):
        cause = f"each board needs the same number, 1 to {box.MOST_IN_HAND}"
        yield Problem("starting_cards", cause)


def _check_boards(data: Data, players: int) -> Iterator[Problem]:
    if len(data["boards"]) < players:
        yield Problem("boards", f"{players} players need one each")
    rewards = Counter(row["board"] for row in data["board_rewards"].values())
    for key, board in data["boards"].items():
        if len(board["artifact_points"]) != len(board["artifacts"]):
            yield Problem(f"boards.{key}.artifact_points", "each artifact space needs its points")
        for line in (f"{kind}s" for kind in Kind.words()):
            if len(board[line]) < box.MOST_GRANTS:
                yield Problem(f"boards.{key}.{line}", f"it needs at least {box.MOST_GRANTS} spaces")
        if rewards[key] > box.MOST_REWARDS_ON_A_BOARD:
            cause = f"it holds at most {box.MOST_REWARDS_ON_A_BOARD} rewards"
            yield Problem(f"boards.{key}", cause)
    for key, row in data["board_rewards"].items():
        ends = {(row[end], row[f"{end}_space"]) for end in ("above", "below")}
        board = data["boards"][row["board"]]
        if len(ends) < 2 or any(space > len(board[f"{kind}s"]) for kind, space in ends):
            yield Problem(f"board_rewards.{key}", "it must lie between two spaces of its board")


def _check_city(data: Data, players: int) -> Iterator[Problem]:
    locations = data["locations"]
    slots = {key for key, location in locations.items() if location["ground"] == "slot"}
    for key, location in locations.items():
        if not set(location["connected"]) <= slots - {key}:
            yield Problem(f"locations.{key}.connected", "only other tile slots can be connected")
    lasting = Counter(one["quadrant"] for one in locations.values() if one["ground"] != "site")
    for quadrant in (one for one in range(1, box.QUADRANTS + 1) if lasting[one] < players):
        cause = f"quadrant {quadrant} needs a slot or palace site for each vizier"
        yield Problem("locations", cause)
    starting = sum(tile["copies"][0] for tile in data["tiles"].values())
    if starting != len(slots):
        yield Problem("tiles", f"{starting} starting tiles do not fill the {len(slots)} slots")


def _check_river(data: Data) -> Iterator[Problem]:
    if len(data["ports"]) != box.PORTS:
        yield Problem("ports", f"there must be {box.PORTS}")
    plain = {"favour", "good", *(gain.word for gain in Gain if gain.is_instant)}
    earlier, river = {"none"}, data["river"]
    followed = {row["after"] for row in (*river.values(), *data["ports"].values())}
    for key, space in river.items():
        if space["after"] not in earlier:
            yield Problem(f"river.{key}.after", "a space must follow the start or an earlier row")
        if key not in followed:
            yield Problem(f"river.{key}", "it leads to no port")
        if any(amount and word not in plain for word, amount in space["gives"].items()):
            yield Problem(f"river.{key}.gives", "a space gives only goods, tokens and the like")
        earlier.add(key)
    for port, count in Counter(slot["port"] for slot in data["port_slots"].values()).items():
        if count > box.MOST_IN_PORT:
            yield Problem(f"ports.{port}", f"it holds at most {box.MOST_IN_PORT} slots")


def _check_palace(data: Data) -> Iterator[Problem]:
    pieces = Counter(piece["part"] for piece in data["pieces"].values())
    spaces = Counter(space["part"] for space in data["palace_spaces"].values())
    for part in Section:
        if part.has_spaces and not 1 < pieces[part.word] == spaces[part.word]:
            yield Problem("pieces", f"it needs two or more {part.word}s, and a space for each")
        if not part.has_spaces and (pieces[part.word] != 1 or spaces[part.word]):
            yield Problem("pieces", f"it needs one {part.word}, which goes on no palace space")
