"""What is known or assumed of the printed components, which any stand-in set keeps to (BG-G20)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from simkit.kernel import Data, Problem, within

from ..rules.components import LEVELS, QUADRANTS
from ..rules.vocabulary import Icon, Kind
from .playable import decks

SKILLS = [icon.word for icon in Icon if icon != Icon.BOAT]
PLAYER_COUNTS = (2, 3, 4)
USUAL_NEEDS = {
    **{f"{kind}s": [1, 1, 2, 3, 4] for kind in Kind.words()},
    **{line: [1, 1, 2, 2, 3] for line in ("houses", "architects")},
}

_DIFFICULTY = {
    **dict.fromkeys(("artifact_types", "patients", "students", "books"), 1.8),
    **dict.fromkeys(Icon.words(), 1.5),
    **{"buildings": 2.0, "architects": 2.3, "port_boats": 2.6, "night_cards": 1.5},
    **{"river_boats": 1.7, "favour": 1.3, "coins": 0.8, "goods": 1.3},
}


def difficulty(needs: Mapping[str, int]) -> int:
    """A guess, in the VP that a night card would offer for it."""
    return round(sum(_DIFFICULTY[word] * amount for word, amount in needs.items()))


def check_stand_ins(data: Data) -> Iterator[Problem]:
    for problems in (_decks, _cards, _city, _tiles, _river, _palace, _buildings, _boards):
        yield from problems(data)


def _decks(data: Data) -> Iterator[Problem]:
    for players in PLAYER_COUNTS:
        days, nights = decks(data, players)
        cards = days + nights
        shown = sum((Counter(card["icons"]) for card in cards), Counter[str]())
        skills, size = [shown[skill] for skill in SKILLS], max(len(cards), 1)
        boats = sum(bool(card["icons"].get("boat")) for card in cards)
        yield from within(
            "day_cards",
            (f"the cards for each of {players} players", len(cards) / players, 12, 18),
            (f"the cards left over with {players}", len(cards) % players, 0, 0),
            ("the share of night cards", len(nights) / size, 0.4, 0.6),
            ("the share of cards with a boat", boats / size, 0.35, 0.5),
            ("the rarest skill, against the commonest", min(skills) / max(*skills, 1), 0.5, 1),
            ("bricks, beyond any other skill", skills[-1] - max(skills[:-1]), 0, size),
        )


def _cards(data: Data) -> Iterator[Problem]:
    for table in ("starting_cards", "day_cards", "night_cards"):
        for key, card in data[table].items():
            yield from within(f"{table}.{key}", ("its icons", sum(card["icons"].values()), 1, 3))
    for key, card in data["night_cards"].items():
        guess = difficulty(card["needs"])
        limit = ("its VP", card["points"], max(guess - 1, 3), min(guess + 1, 10))
        yield from within(f"night_cards.{key}", limit)
    hands = {key: Counter[str]() for key in data["boards"]}
    for card in data["starting_cards"].values():
        hands[card["hand"]].update(card["icons"])
    steps = sum(card["reward"] == {"steps": 1} for card in data["starting_cards"].values())
    yield from within("starting_cards", ("those that give a step token", steps, 1, len(hands)))
    most = max(hand.total() for hand in hands.values())
    for key, hand in hands.items():
        yield from within(
            "starting_cards",
            (f"the icons of hand {key}", hand.total(), most, most),
            ("the fewer of its boats and bricks", min(hand["boat"], hand["brick"]), 1, most),
        )


def _city(data: Data) -> Iterator[Problem]:
    locations = data["locations"]
    grounds = Counter((one["quadrant"], one["ground"]) for one in locations.values())
    for quadrant in range(1, QUADRANTS + 1):
        yield from within(
            "locations",
            (f"the slots of quadrant {quadrant}", grounds[quadrant, "slot"], 6, 6),
            (f"the palace sites of quadrant {quadrant}", grounds[quadrant, "palace"], 1, 1),
            (f"the building sites of quadrant {quadrant}", grounds[quadrant, "site"], 2, 4),
        )
    marks = [one["players"] for one in locations.values() if one["ground"] == "site"]
    for count in PLAYER_COUNTS:
        sites = sum(mark <= count for mark in marks)
        yield from within("locations", (f"the sites for {count}", sites, 4 * count, 5 * count))
    for key, location in locations.items():
        links = location["connected"]
        one_way = sum(key not in locations[other]["connected"] for other in links)
        yield from within(
            f"locations.{key}",
            ("its connections", len(links), 1, 4),
            ("its one-way connections", one_way * (location["ground"] == "slot"), 0, 0),
        )


def _tiles(data: Data) -> Iterator[Problem]:
    tiles = data["tiles"].values()
    for tile_set, (low, high) in enumerate([(6, 6), (5, 8), (5, 8)]):
        for kind in Kind.words():
            copies = sum(tile["copies"][tile_set] for tile in tiles if tile["kind"] == kind)
            yield from within("tiles", (f"the {kind}s of set {'S12'[tile_set]}", copies, low, high))
    types = sum(tile["kind"] == "artifact" for tile in tiles)
    yield from within("tiles", ("the artifact types", types, 5, 6))


def _river(data: Data) -> Iterator[Problem]:
    river, distances = data["river"], {"none": 0}
    for key, space in river.items():
        distances[key] = distances.get(space["after"], 0) + 1
    ways = Counter(row["after"] for row in (*river.values(), *data["ports"].values()))
    goods = sum(bool(space["gives"]) for space in river.values())
    yield from within(
        "river",
        ("the ways from the start", ways["none"], 2, 2),
        ("the forks", sum(ways[key] == 2 for key in river), 2, 2),
        ("the share of spaces with a good", goods / max(len(river), 1), 0.4, 0.6),
    )
    for key, port in data["ports"].items():
        slots = [slot for slot in data["port_slots"].values() if slot["port"] == key]
        points = [slot["points"] for slot in slots]
        rises = sum(further < nearer for further, nearer in pairwise(points))
        misplaced = sum(slot["neutral"] != (slot["points"] == 2) for slot in slots)
        yield from within(
            f"ports.{key}",
            ("the moves to it", distances[port["after"]] + 1, 4, 7),
            ("its slots", len(slots), 3, 4),
            ("its slots worth 2", points.count(2), 1, 1),
            ("its slots not worth 1 to 3", sum(not 1 <= value <= 3 for value in points), 0, 0),
            ("its slots worth more than a further one", rises, 0, 0),
            ("its misplaced neutrals", misplaced, 0, 0),
        )


def _palace(data: Data) -> Iterator[Problem]:
    totals: Counter[tuple[int, int]] = Counter()
    for key, piece in data["pieces"].items():
        crowns = piece["part"] in ("base", "dome", "base_and_dome")
        yield from within(
            f"pieces.{key}",
            ("its goods", sum(piece["cost"].values()), *((3, 4) if crowns else (1, 3))),
            ("its VP", piece["points"], *((4, 10) if crowns else (0, 0))),
            *(("its spot", spot, 1, 3) for spot in piece["spots"]),
        )
        for side, absent in enumerate([("base", "dome"), ("base_and_dome",)]):
            is_used = piece["part"] not in absent
            totals[side, piece["columns"][side]] += piece["spots"][side] * is_used
    for (_, column), points in totals.items():
        yield from within("pieces", (f"the spots of column {column}", points, 5, 8))


def _buildings(data: Data) -> Iterator[Problem]:
    levels = Counter(building["level"] for building in data["buildings"].values())
    for level in range(1, LEVELS + 1):
        yield from within("buildings", (f"the tiles of level {level}", levels[level], 4, 6))
    for key, building in data["buildings"].items():
        level, scores = building["level"], building["level"] == LEVELS
        yield from within(
            f"buildings.{key}",
            ("its cost", building["cost"], max(level - 1, 1), level + 1),
            ("its effects", len(building["effect"]), *((0, 0) if scores else (1, 2))),
            ("its VP for each", building["each"], *((2, 3) if scores else (0, 0))),
        )
    for books in range(2, 6):
        spaces = sum(row["spaces"] for row in data["library"].values() if row["books"] == books)
        yield from within("library", (f"the spaces for {books} books", spaces, 4, 6))
    skills = {tile["icon"] for tile in data["skill_tiles"].values()} & set(SKILLS)
    yield from within("skill_tiles", ("their different skills", len(skills), 4, 4))


def _boards(data: Data) -> Iterator[Problem]:
    rewards = Counter(row["board"] for row in data["board_rewards"].values())
    first = next(iter(data["boards"].values()))
    for key, board in data["boards"].items():
        for line, usual in USUAL_NEEDS.items():
            gaps = [abs(a - b) for a, b in zip(sorted(board[line]), usual, strict=False)]
            yield from within(
                f"boards.{key}.{line}",
                ("its spaces", len(board[line]), 5, 5),
                (f"its distance from {usual}", sum(gaps), 0, 1),
            )
        artifacts = zip(board["artifacts"], board["artifact_points"], strict=False)
        ranked = [points for _, points in sorted(artifacts)]
        unlike = sum(sorted(board[line]) != sorted(first[line]) for line in board if line != "name")
        yield from within(
            f"boards.{key}",
            ("its artifact spaces that need 1", board["artifacts"].count(1), 2, 2),
            ("its student spaces that need 3", board["students"].count(3), 1, 2),
            ("its houses that need 1", board["houses"].count(1), 1, 3),
            *(("an artifact's VP", points, low, 8) for low, points in pairwise([1, *ranked])),
            *(("a boat's price", price, 1, 5) for price in board["boats"]),
            ("its rewards", rewards[key], 6, 15),
            ("its lines unlike the first board's", unlike, 0, 0),
        )
