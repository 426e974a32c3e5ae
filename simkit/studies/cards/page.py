"""What each item is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from simkit.analysis.prices import COST
from simkit.ledger.events import ITEM_RATE, PICK_RATE, WINS_WHEN_TAKEN, Event, item_name
from simkit.report import figure_titles, phrases
from simkit.report.canvas import numbers
from simkit.report.catalogue import Says
from simkit.report.claims import say
from simkit.report.document import Claim, Figure, Paragraph, Rows, Section, Table
from simkit.report.naming import slice_words
from simkit.report.results import ReportSpec, Results
from simkit.report.strips import ranges, unit_of
from simkit.report.values import plain
from simkit.schema.findings import Finding
from simkit.schema.spreadsheets import Cell, csv_bytes

from .answer import WORTH, Worth, Worths
from .options import CONTROL, GRANT, CardsOptions

SHEET, PAIRS_SHEET = "cards.csv", "pairs.csv"

_KEYS = ("Players", "Table", "Experiment")
_MOST_SAID, _MOST_DRAWN, _MOST_PRINTED = 3, 40, 18
_OUTLIERS = (
    "An outlier is further than the tolerance from the typical item of its table, the mean of the "
    "middle half. Where worth rises with cost, it is set against a line through the items' costs "
    "and worths instead, and its worth at its price is how far above that it lies. "
    "Of all that are flagged, at most 5% are expected to be false. A bot that cannot "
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
    def at_price(self) -> Finding:
        """Less what its price usually buys."""
        own, judged = self.worth.main, self.worth.main.judgment
        assert judged
        usual, room = judged.reference, judged.tolerance
        shifted = replace(judged, reference=0, limits=(-room, room))
        return replace(
            own,
            estimate=own.estimate - usual,
            low=own.low - usual,
            high=own.high - usual,
            judgment=shifted,
        )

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


def claims(results: Results) -> Iterator[Claim]:
    groups = _groups(results)
    summaries = [_summary(results, key, rows) for key, rows in groups.items()]
    found = [*summaries, *_of_pairs(results)]
    leading = [one.name.lower() for one in (Says.OUTLIERS, Says.SYNERGY, Says.NO_SYNERGY)]
    yield from sorted(found, key=lambda one: one.type not in leading)
    for (players, _, _), rows in groups.items():
        if burdens := [row.name for row in reversed(rows) if row.is_burden]:
            worse = "wins less" if rows[0].worth.wins else "does worse"
            yield say(
                Says.BURDEN, results, players, worse=worse, names=phrases.some(burdens, _MOST_SAID)
            )
    if unused := dict.fromkeys(
        row.name for rows in groups.values() for row in rows if row.is_unused
    ):
        yield say(Says.NEVER_TAKEN, results, names=phrases.some(unused, _MOST_SAID))


def _of_pairs(results: Results) -> Iterator[Claim]:
    if pairs := results.answer(Worths).pairs:
        more = [one for one in pairs if one.points.verdict == "beyond" and one.points.estimate > 0]
        named = [
            f"{_pair(results, one)}, by {phrases.change(one.points, False)} points" for one in more
        ]
        told = phrases.some(named, _MOST_SAID, "; ")
        yield say(Says.SYNERGY if more else Says.NO_SYNERGY, results, tried=len(pairs), pairs=told)


def tables(results: Results) -> Iterator[Table]:
    table = _table(results).without_intervals()
    yield replace(
        table,
        rows=phrases.both_ends(table.rows, _MOST_PRINTED),
        title=table.title + ": the ends" * (len(table.rows) > _MOST_PRINTED),
    )
    yield _pairs_table(results, results.answer(Worths).pairs[:10])


def _beside_the_usual(rows: Sequence[_Row]) -> Rows:
    """Items at different prices can share a scale only once each price is taken off."""
    names, named = Counter(row.name for row in rows), []
    for row in rows:
        one = row.at_price if row.worth.is_priced else row.worth.main
        named.append((row.name + f" ({one.by['item']})" * (names[row.name] > 1), one))
    return sorted(named, key=lambda pair: -pair[1].estimate)


def _measure(results: Results, experiment: str, row: _Row) -> str:
    if row.worth.is_priced:
        return f"{_gained(results, row)} beyond what its price usually buys"
    return _gained(results, row) + (
        " gained with it" if experiment == GRANT else " lost without it"
    )


def sections(results: Results) -> Iterator[Section]:
    figures = []
    for key, rows in _groups(results).items():
        named, is_share = (
            phrases.both_ends(_beside_the_usual(rows), _MOST_DRAWN),
            bool(rows[0].worth.wins),
        )
        caption = f"{_title(results, key)}."
        caption += f" It shows the {_MOST_DRAWN // 2} at each end of {len(rows)}." * (
            len(named) < len(rows)
        )
        finding = phrases.upper_first(figure_titles.ends(named, is_share, phrases.brief_change))
        drawn = ranges(
            {_measure(results, key[1], rows[0]): named}, "typical", unit_of(is_share, True)
        )
        figures.append(Figure(caption, drawn, finding))
    if figures:
        yield Section("Every item", [_table(results), *figures])
    if pairs := results.answer(Worths).pairs:
        shown = [(_pair(results, one), one.points) for one in pairs[:_MOST_DRAWN]]
        caption = (
            f"{_pair(results, pairs[0])} is furthest above the sum of its parts, at "
            f"{phrases.change(pairs[0].points, False)} points."
        ) + phrases.the_first(_MOST_DRAWN, len(pairs))
        figure = Figure(caption, ranges({"Points beyond the parts": shown}, "tolerance", "number"))
        yield Section("Pairs", [figure, _pairs_table(results, pairs)])
    yield Section("How worth is measured", [Paragraph(" ".join(_method(results)))])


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
    data: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
    values = results.manifest.with_costs(results.data).values()
    for cell in (one for one in values if one.key.count(".") > 1):
        table, item, column = cell.key.split(".", 2)
        data[table][item][column] = cell.value
    groups = defaultdict(list)
    takings = [one for one in results.ledger.all(Event) if one.role == "taken"]
    for worth in results.answer(Worths).items:
        players = int(worth.main.by["players"])
        experiment, group, item = map(str, list(worth.main.by.values())[1:])
        events = [one for one in takings if one.group == group]
        rates = (results.one(ITEM_RATE, players, event=one.name, item=item) for one in events)
        taken = max(filter(None, rates), key=lambda one: one.estimate, default=None)
        row = data[group][item]
        cost = "; ".join(plain(row[column]) for column in row if COST.fullmatch(column))
        picked = results.one(PICK_RATE, players, group=group, item=item)
        holding = taken and results.one(
            WINS_WHEN_TAKEN, players, event=taken.by["event"], item=item
        )
        name = item_name(results, group, item)
        groups[players, experiment, group].append(_Row(worth, name, cost, taken, picked, holding))
    return groups


def _summary(results: Results, key: tuple[int, str, str], rows: Sequence[_Row]) -> Claim:
    (players, experiment, group), is_share = key, bool(rows[0].worth.wins)
    unit = f"points of {_gained(results, rows[0]).lower()}" if is_share else "points"

    def worth(value: float) -> str:
        return f"{100 * value if is_share else value:+z.1f}"

    how = "when granted" if experiment == GRANT else "judging by its loss when forbidden"
    strong, weak = ([row for row in rows if row.flag == flag] for flag in ("strong", "weak"))
    is_priced, flagged = rows[0].worth.is_priced, [*strong, *reversed(weak)]
    priced = " for the price" * is_priced
    typical = f"{worth(median(row.worth.main.estimate for row in rows))} {unit}"
    if rows[0].worth.main.judgment:
        typical = typical if is_priced else f"{worth(rows[0].worth.main.judgment.reference)} {unit}"
        verdicts = (
            f"{phrases.some((row.name for row in own), _MOST_SAID)} "
            f"{'are' if own[1:] else 'is'} too {flag}{priced}"
            for flag, own in (("strong", strong), ("weak", weak[::-1]))
            if own
        )
        each = (
            f"{row.name} is worth {worth(row.worth.main.estimate)}"
            + f" at a cost of {row.cost}" * is_priced
            for row in (*strong[:2], *weak[::-1][:2])
        )
        unclear = sum(row.flag == "unclear" for row in rows)
        slots: dict[str, Any] = {
            "verdicts": "; ".join(verdicts),
            "worths": f"{phrases.listed(each)}." if flagged else "",
            "items": group.replace("_", " ") + " items" * (not group.endswith("s")),
            "unclear": f" Cannot tell yet for {unclear}." * bool(unclear),
        }
        says = Says.OUTLIERS if flagged else Says.NO_OUTLIER
    else:
        says, slots = Says.WORTH, {"name": rows[0].name, "worth": typical}
    place = results, players, _beside_the_usual(rows), [row.worth.main for row in flagged or rows]
    claim = say(says, *place, count=len(rows), typical=typical, how=how, priced=priced, **slots)
    subject = _measure(results, experiment, rows[0])
    return replace(claim, subject=subject, band="typical", is_of_changes=True)


def _gained(results: Results, row: _Row) -> str:
    sides = results.sides(row.worth.main.by["players"])
    return "Win share" if sides.has_rivals else "Win rate" if sides.has_wins else "Points"


def _wins(worth: Worth) -> str:
    return phrases.change(worth.wins, True) if worth.wins else phrases.NOTHING


def _title(results: Results, key: tuple[int, str, str]) -> str:
    how = "granted" if key[1] == GRANT else "forbidden"
    return phrases.upper_first(f"{key[2].replace('_', ' ')} {how}, {results.count_name(key[0])}")


def _table(results: Results) -> Table:
    """Without any column that says the same, or nothing, of every item."""

    def brief(finding: Finding | None, is_share: bool = True) -> str:
        return phrases.brief(finding.estimate, is_share) if finding else phrases.NOTHING

    body = [
        {
            "Item": row.name,
            "Players": str(players),
            "Table": group.replace("_", " "),
            "Experiment": experiment,
            "Flag": row.flag + ", never taken" * row.is_unused,
            "Cost": row.cost or phrases.NOTHING,
            "Worth in wins": _wins(row.worth),
            "Worth at its price": phrases.change(row.at_price, bool(row.worth.wins))
            if row.worth.is_priced
            else phrases.NOTHING,
            "Worth in points": phrases.change(row.worth.points, False),
            "Taken a game": brief(row.taken, False),
            "Pick rate": brief(row.pick_rate),
            "Wins when held": brief(row.wins_when_held),
        }
        for (players, experiment, group), rows in _groups(results).items()
        for row in rows
    ]
    seen = {name: {row[name] for row in body} for name in (body[0] if body else ())}
    header = [
        name
        for name, own in seen.items()
        if own != {phrases.NOTHING} and (len(own) > 1 or name not in _KEYS)
    ]
    words = 2 + len({*header} & {*_KEYS})
    return Table(
        "What each item is worth",
        header,
        [[row[name] for name in header] for row in body],
        False,
        words,
    )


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
    claims=claims,
    tables=tables,
    sections=sections,
    sheets=sheets,
    label=_label,
    slice_words=lambda _results, by, key: str(by[key]) if key == "experiment" else None,
    names_variants=False,
    is_described=lambda variant: not (variant.point or variant.name.startswith(CONTROL)),
)
