"""Why a data set cannot be played. Each fault is named by the value or row to blame."""

from collections import Counter
from collections.abc import Iterator

from simkit.kernel import Data, Problem

from ..rules.values import CORNERS, PILES, ROUNDS, SPACES_ON_A_TILE
from ..rules.vocabulary import ROW_BACKS, ROW_WIDTHS, TileType

BLESSING_WORDS = ("orange_blessing", "red_blessing", "purple_blessing", "wild_blessing")
_CAN_BECOME_A_STEP = ("tent", "worker", *BLESSING_WORDS)
_MOST_SUBSTITUTES = 3 / 4
_BACK_OF_PLACE = [ROW_BACKS[row].word for row, width in enumerate(ROW_WIDTHS) for _ in range(width)]


def check(data: Data, players: int) -> Iterator[Problem]:
    yield from _check_turns(data, players)
    yield from _check_trades(data)
    yield from _check_altar(data)
    yield from _check_tracks(data, players)
    yield from _check_ring(data, players)
    yield from _check_scrolls(data)
    yield from _check_layout(data)
    yield from _check_tiles(data, players)


def _check_turns(data: Data, players: int) -> Iterator[Problem]:
    days, tucks = data["days"], data["tucks"]
    placed = 1 + (2 if players == 2 else 1)
    if data["start"]["free_workers"] + placed > data["workers"]:
        yield Problem("workers", f"the free workers and the {placed} placed at set-up need more")
    if days > PILES * data["pile_height"]:
        yield Problem("days", f"{PILES} piles of that height do not hold a card for each")
    if len(data["characters"]) - sum(tucks[:-1]) < days:
        yield Problem("characters", "too few are left untucked to play the last round")
    if max(tucks) > days:
        yield Problem("tucks", "a round cannot tuck more cards than it plays")


def _check_trades(data: Data) -> Iterator[Problem]:
    for key, trade in data["trades"].items():
        if any(trade["rates"].get(good) for good in ("silver", "food")):
            yield Problem(f"trades.{key}.rates", "only resources can be sold")


def _check_altar(data: Data) -> Iterator[Problem]:
    rows = [(row["side"], row["round"]) for row in data["judgments"].values()]
    wanted = [(side, n) for side in data["altar_sides"] for n in range(1, ROUNDS + 1)]
    if rows != wanted or not rows:
        yield Problem("judgments", f"each altar side needs rounds 1 to {ROUNDS}, in order")
    for key, row in data["judgments"].items():
        if row["first_prophet"] > row["second_prophet"]:
            yield Problem(f"judgments.{key}", "the first prophet cannot stand beyond the second")


def _check_tracks(data: Data, players: int) -> Iterator[Problem]:
    """A lap of the map must give fewer steps than it takes, or the tent may never stop."""
    lap = data["tent"]["map"]
    steps = sum(bonus.get(word, 0) for bonus in lap for word in _CAN_BECOME_A_STEP)
    if not lap or steps > _MOST_SUBSTITUTES * len(lap):
        yield Problem("tent.map", "at most 3 in 4 steps may give a blessing, worker or tent step")
    widths = data["temple"]["sectors"][("two", "three", "four")[players - 2]]
    if not widths or not data["temple_rows"]:
        yield Problem("temple.sectors", "the temple needs a row and a sector")


def _check_ring(data: Data, players: int) -> Iterator[Problem]:
    gates = data["gates"]
    if sum(gate["corner"] for gate in gates.values()) != CORNERS:
        yield Problem("gates", f"exactly {CORNERS} must be corners")
    followed = {wall["after"] for wall in data["walls"].values()}
    for key, gate in gates.items():
        if key not in followed:
            yield Problem(f"gates.{key}", "a wall must follow each gate")
        if gate["corner"] and gate["neutral_up_to"]:
            yield Problem(f"gates.{key}", "a corner is there to be chosen, so it cannot be neutral")
    buildable = [gate for gate in gates.values() if not gate["corner"]]
    sites = [*buildable, *data["walls"].values()]
    rubble = sum(site["rubble"] for site in sites if site["neutral_up_to"] < players)
    bag = data["city"]["bag"]
    if any(bag.get(good) for good in ("silver", "food")):
        yield Problem("city.bag", "rubble is made of resources")
    if rubble > sum(bag.values()):
        yield Problem("city.bag", f"the spaces need {rubble} cubes")


def _check_scrolls(data: Data) -> Iterator[Problem]:
    if len(data["scribe_rows"]) != len(ROW_WIDTHS):
        yield Problem("scribe_rows", f"there must be {len(ROW_WIDTHS)}")
    for key, scroll in data["scrolls"].items():
        if scroll["trigger"] == "end" and set(scroll["reward"]) - {"vp"}:
            yield Problem(f"scrolls.{key}.reward", "a reward at the end must be VP alone")


def _check_layout(data: Data) -> Iterator[Problem]:
    needed, taken = Counter(_BACK_OF_PLACE), set()
    for key, scroll in data["scrolls"].items():
        place = scroll["place"]
        if place and scroll["banned"]:
            yield Problem(f"scrolls.{key}", "it is banned, so it cannot have a place")
        elif place in taken:
            yield Problem(f"scrolls.{key}.place", f"another scroll has place {place}")
        elif place:
            taken.add(place)
            needed[_BACK_OF_PLACE[place - 1]] -= 1
        elif not scroll["banned"]:
            needed[scroll["back"]] -= 1
    for back, lacking in needed.items():
        if lacking > 0:
            yield Problem("scrolls", f"the deal lacks {lacking} with a {back} back")


def _check_tiles(data: Data, players: int) -> Iterator[Problem]:
    types = Counter(tile["type"] for tile in data["tiles"].values())
    for tile_type in TileType.words():
        if types[tile_type] < players:
            yield Problem("tiles", f"{players} players need as many {tile_type} tiles")
    for key, tile in data["tiles"].items():
        spaces = [space for space in data["tile_spaces"].values() if space["tile"] == key]
        fronts = [any(space["front"].values()) for space in spaces]
        if tile["cost"].get("food"):
            yield Problem(f"tiles.{key}.cost", "a flip is paid in resources and silver")
        if len(spaces) > SPACES_ON_A_TILE:
            yield Problem(f"tiles.{key}", f"a tile has room for {SPACES_ON_A_TILE} spaces")
        if not all(any(space["back"].values()) for space in spaces):
            yield Problem(f"tiles.{key}", "each of its spaces must give something when developed")
        if fronts != sorted(fronts, reverse=True):
            yield Problem(f"tiles.{key}", "the spaces that its back adds must come last")
        if tile["type"] in ("farmers", "labourers") and not any(fronts):
            yield Problem(f"tiles.{key}", "its workers need something to yield")
