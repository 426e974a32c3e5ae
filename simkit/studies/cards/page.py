"""What each item is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from simkit.ledger.events import ITEM_RATE, PICK_RATE, WINS_WHEN_TAKEN, Event, item_name
from simkit.report import figure_titles, phrases
from simkit.report.canvas import numbers
from simkit.report.document import Figure, Paragraph, Section, Table
from simkit.report.naming import slice_words
from simkit.report.repeats import held
from simkit.report.results import ReportSpec, Results
from simkit.report.strips import ranges
from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell, csv_bytes
from simkit.schema.values import as_toml

from .answer import WORTH, Worth, Worths
from .options import CONTROL, GRANT, CardsOptions

SHEET, PAIRS_SHEET = "cards.csv", "pairs.csv"

_COSTS = ("cost", "price")
_MOST_SAID, _MOST_DRAWN, _MOST_PRINTED = 4, 60, 40
_OUTLIERS = (
    "An outlier is further than the tolerance from the typical item of its table, the mean of the "
    "middle half. Of all that are flagged, at most 5% are expected to be false. A bot that cannot "
    "use an item well understates its worth."
)


@dataclass(frozen=True)
class _Row:
    """An item's worth, beside what plain play says of it."""

    worth: Worth
    name: str
    cost: str
    taken: Finding | None
    pick_rate: Finding | None
    wins_when_held: Finding | None

    @property
    def is_unused(self) -> bool:
        return self.taken is not None and self.taken.estimate == 0

    @property
    def is_burden(self) -> bool:
        wins = self.worth.main
        tolerance = wins.judgment.tolerance if wins.judgment else 0
        return wins.by["experiment"] == GRANT and wins.high < -tolerance

    @property
    def flag(self) -> str:
        wins = self.worth.main
        if wins.judgment and wins.verdict == "beyond":
            return "strong" if wins.estimate > wins.judgment.reference else "weak"
        return {"within": "typical", "unclear": "unclear"}.get(wins.verdict or "", "")


def sentences(results: Results) -> Iterator[str]:
    unused: dict[str, None] = {}
    for (players, experiment, group), rows in _groups(results).items():
        flagged = [row for row in rows if row.flag in ("strong", "weak")] or rows
        agreement = held(results, (row.worth.main for row in flagged))
        yield results.with_count(players, _summary(results, experiment, group, rows)) + agreement
        if burdens := [row.name for row in reversed(rows) if row.is_burden]:
            worse = "wins less" if rows[0].worth.wins else "does worse"
            yield results.with_count(
                players,
                f"the bot clearly {worse} when it is given {phrases.some(burdens, _MOST_SAID)}. "
                "Unless the grant has a cost by the rules, the bot misjudges the item, and its "
                "worth is higher than shown.",
            )
        unused |= dict.fromkeys(row.name for row in rows if row.is_unused)
    if unused:
        yield (
            f"The bot never took {phrases.some(unused, 8)} in plain play, so "
            f"{'they' if len(unused) > 1 else 'it'} may be beyond it, and worth more to a person."
        )
    if pairs := results.answer(Worths).pairs:
        more = [one for one in pairs if one.points.verdict == "beyond" and one.points.estimate > 0]
        named = (
            f"{_pair(results, one)}, by {phrases.change(one.points, False)} points" for one in more
        )
        found = (
            f"Worth more than their parts: {phrases.some(named, _MOST_SAID, '; ')}."
            if more
            else "None is clearly worth more than its parts."
        )
        yield f"{phrases.count(len(pairs), 'pair')} tried. {found}"


def tables(results: Results) -> Iterator[Table]:
    for key, rows in _groups(results).items():
        yield _table(results, key, rows, _MOST_PRINTED)
    yield _pairs_table(results, results.answer(Worths).pairs[:10])


def _ends(rows: list[_Row], most: int) -> list[_Row]:
    return rows if len(rows) <= most else [*rows[: most // 2], *rows[-most // 2 :]]


def sections(results: Results) -> Iterator[Section]:
    yield Section("How worth is measured", [Paragraph(" ".join(_method(results)))])
    for key, rows in _groups(results).items():
        drawn = _ends(rows, _MOST_DRAWN)
        names = Counter(row.name for row in drawn)
        named = [
            (row.name + f" ({row.worth.main.by['item']})" * (names[row.name] > 1), row.worth.main)
            for row in drawn
        ]
        caption = f"{_title(results, key)}."
        caption += f" The figure has the {_MOST_DRAWN // 2} at each end." * (drawn is not rows)
        is_share = bool(rows[0].worth.wins)
        finding = phrases.upper_first(figure_titles.ends(named, is_share, phrases.brief_change))
        title = _gained(results, rows[0]) + (
            " gained with it" if key[1] == GRANT else " lost without it"
        )
        figure = Figure(caption, ranges({title: named}, "typical", is_share), finding)
        yield Section(_title(results, key), [figure, _table(results, key, rows, len(rows))])
    if pairs := results.answer(Worths).pairs:
        shown = [(_pair(results, one), one.points) for one in pairs[:30]]
        caption = (
            f"{_pair(results, pairs[0])} is furthest above the sum of its parts, at "
            f"{phrases.change(pairs[0].points, False)} points."
        )
        figure = Figure(caption, ranges({"Points beyond the parts": shown}, "tolerance", False))
        yield Section("Pairs", [figure, _pairs_table(results, pairs[:400])])


def _method(results: Results) -> Iterator[str]:
    sides = [results.sides(players) for players in results.question.players]
    yield "One seat, each in turn, is given the item free, or is forbidden to take it."
    if any(one.has_rivals for one in sides):
        whose = "its side" if any(one.has_teams for one in sides) else "the seat"
        yield (
            "Its worth is the win share, and the lead in points over its rivals, that "
            f"{whose} gains or loses by that."
        )
    if not all(one.has_rivals for one in sides):
        what = "the win rate, and in " * sides[0].can_be_lost
        yield f"Where there is no rival, its worth is the change in {what}the table's total score."
    if sides[0].lowest_wins:
        yield "Since a lower score is better, a point of worth is a point fewer."
    yield _OUTLIERS
    if results.has_wins:
        yield "Wins when held is correlation, and is there for contrast."


def sheets(results: Results) -> dict[str, bytes]:
    def figures(*findings: Finding | None) -> list[Cell]:
        return [cell for one in findings for cell in (numbers(one)[:3] if one else [None] * 3)]

    def spans(*names: str) -> list[str]:
        return [name + ending for name in names for ending in ("", "_low", "_high")]

    header = ["players", "experiment", "group", "item", "name", "cost", "games"]
    header += [*spans("worth", "worth_points"), "flag", "never_used"]
    items: list[Sequence[Cell]] = [header + spans("taken_a_game", "pick_rate", "wins_when_held")]
    for key, rows in _groups(results).items():
        for row in rows:
            wins = row.worth.main
            cost = int(row.cost) if row.cost.lstrip("-").isdecimal() else row.cost
            cells: list[Cell] = [*key, wins.by["item"], row.name, cost, wins.games]
            cells += [
                *figures(row.worth.wins, row.worth.points),
                row.flag,
                str(row.is_unused).lower(),
            ]
            items.append(cells + figures(row.taken, row.pick_rate, row.wins_when_held))
    header = ["players", "experiment", "item", "with", "games"]
    header += [*spans("synergy", "synergy_points"), "verdict"]
    pairs = [
        [*one.main.by.values(), one.main.games, *figures(one.wins, one.points), one.points.verdict]
        for one in results.answer(Worths).pairs
    ]
    return {SHEET: csv_bytes(items)} | ({PAIRS_SHEET: csv_bytes([header, *pairs])} if pairs else {})


def _groups(results: Results) -> dict[tuple[int, str, str], list[_Row]]:
    """By player count, experiment and table, with the most valuable first."""
    data, groups = {one.key: one.value for one in results.manifest.data}, defaultdict(list)
    takings = [one for one in results.ledger.all(Event) if one.role == "taken"]
    for worth in results.answer(Worths).items:
        players = int(worth.main.by["players"])
        experiment, group, item = map(str, list(worth.main.by.values())[1:])
        events = [one for one in takings if one.group == group]
        rates = (results.one(ITEM_RATE, players, event=one.name, item=item) for one in events)
        taken = max(filter(None, rates), key=lambda one: one.estimate, default=None)
        costs = (data[key] for column in _COSTS if (key := f"{group}.{item}.{column}") in data)
        cost = next((one if isinstance(one, str) else as_toml(one) for one in costs), "")
        picked = results.one(PICK_RATE, players, group=group, item=item)
        holding = taken and results.one(
            WINS_WHEN_TAKEN, players, event=taken.by["event"], item=item
        )
        row = _Row(worth, item_name(results, group, item), cost, taken, picked, holding)
        groups[players, experiment, group].append(row)
    return groups


def _summary(results: Results, experiment: str, group: str, rows: Sequence[_Row]) -> str:
    is_share = bool(rows[0].worth.wins)
    unit = f"of {_gained(results, rows[0]).lower()}" if is_share else "points"

    def named(own: Sequence[_Row]) -> str:
        each = (f"{row.name} at {phrases.change(row.worth.main, is_share)}" for row in own)
        return phrases.some(each, _MOST_SAID)

    how = "when granted" if experiment == GRANT else "judging by its loss when forbidden"
    judged = rows[0].worth.main.judgment
    if judged is None:
        worth = phrases.change(rows[0].worth.main, is_share)
        return f"{rows[0].name} is worth {worth} {unit} {how}."
    items = group.replace("_", " ") + " items" * (not group.endswith("s"))
    said = (
        f"a typical one of the {len(rows)} {items} is worth "
        f"{phrases.brief_change(judged.reference, is_share)} {unit} {how}."
    )
    strong, weak = ([row for row in rows if row.flag == flag] for flag in ("strong", "weak"))
    said += f" Clearly stronger: {named(strong)}." if strong else ""
    said += f" Clearly weaker: {named(weak[::-1])}." if weak else ""
    said += " None is clearly an outlier." * (not strong and not weak)
    unclear = sum(row.flag == "unclear" for row in rows)
    return said + f" Cannot tell yet for {unclear}." * bool(unclear)


def _gained(results: Results, row: _Row) -> str:
    sides = results.sides(row.worth.main.by["players"])
    return "Win share" if sides.has_rivals else "Win rate" if sides.has_wins else "Points"


def _wins(worth: Worth) -> str:
    return phrases.change(worth.wins, True) if worth.wins else phrases.NOTHING


def _title(results: Results, key: tuple[int, str, str]) -> str:
    how = "granted" if key[1] == GRANT else "forbidden"
    return phrases.upper_first(f"{key[2].replace('_', ' ')} {how}, {results.count_name(key[0])}")


def _table(results: Results, key: tuple[int, str, str], every: list[_Row], most: int) -> Table:
    def brief(finding: Finding | None, is_share: bool = True) -> str:
        return phrases.brief(finding.estimate, is_share) if finding else phrases.NOTHING

    rows = _ends(every, most)
    body = [
        [
            *(row.name, row.flag + ", never taken" * row.is_unused, row.cost or phrases.NOTHING),
            *(_wins(row.worth), phrases.change(row.worth.points, False)),
            *(brief(row.taken, False), brief(row.pick_rate), brief(row.wins_when_held)),
        ]
        for row in rows
    ]
    header = ["Item", "Flag", "Cost", "Worth in wins", "Worth in points"]
    header += ["Taken a game", "Pick rate", "Wins when held"]
    title = _title(results, key) + f" (the ends of {len(every)})" * (len(rows) < len(every))
    if not every[0].worth.wins:
        kept = ["wins" not in name.lower() for name in header]
        header, *body = ([*compress(row, kept)] for row in (header, *body))
    return Table(title, header, body, len(rows) > _MOST_PRINTED // 2, 3)


def _pair(results: Results, pair: Worth) -> str:
    return " with ".join(slice_words(results, {key: pair.main.by[key] for key in ("item", "with")}))


def _pairs_table(results: Results, pairs: Sequence[Worth]) -> Table:
    words = {"within": "adds up", "unclear": "unclear"}
    rows = [
        [
            *(str(one.main.by["players"]), str(one.main.by["experiment"]), _pair(results, one)),
            words.get(one.points.verdict or "")
            or ("more than its parts" if one.points.estimate > 0 else "less than its parts"),
            *(phrases.change(one.points, False), _wins(one)),
        ]
        for one in pairs
    ]
    header = ["Players", "Experiment", "Pair", "Verdict", "Points", "Wins"]
    return Table("Pairs, beyond the sum of their parts", header, rows, text_columns=4)


def _label(results: Results, finding: Finding, parts: list[str]) -> str | None:
    is_one = results.question.of_kind(CardsOptions).experiment != "both"
    return f"the {WORTH.words} of {parts[-1]}" if finding.metric == WORTH.name and is_one else None


REPORT = ReportSpec(
    title="the worth of items",
    sentences=sentences,
    tables=tables,
    sections=sections,
    sheets=sheets,
    label=_label,
    slice_words=lambda _results, by, key: str(by[key]) if key == "experiment" else None,
    names_variants=False,
    is_described=lambda variant: not (variant.point or variant.name.startswith(CONTROL)),
)
