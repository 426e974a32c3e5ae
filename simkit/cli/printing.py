"""What the commands print."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from simkit.report import basis, pages, run_set
from simkit.report.document import Table
from simkit.report.results import Results
from simkit.report.terminal import notice, print_lines, print_table, print_verdict
from simkit.schema.entry_kinds import channel_kinds
from simkit.schema.errors import WorkFailed
from simkit.schema.shell import quoted
from simkit.schema.values import as_toml
from simkit.store.folders import HTML
from simkit.studies.answers import Answers

if TYPE_CHECKING:
    from simkit.training.command import Trained

Description = dict[str, Any]
_Listing = tuple[str, list[str], list[list[str]]]
"""A title, a header and rows."""

_STAND_IN = "*"
_MOST_CHOICES = 18
_MOST_VARIANTS = 40
_SCREEN, _AROUND_A_TABLE = 42, 5
"""In lines."""


def print_either(facts: Description, lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        _print_json(facts)
    else:
        print_lines(lines)


def _print_json(facts: Description) -> None:
    print(json.dumps(facts, indent=1, default=str))


def print_answers(answers: Answers, as_json: bool, has_report: bool) -> None:
    if answers.forecasts:
        names = answers.head["names"]
        lines = [*names[:_MOST_VARIANTS], *["..."] * (len(names) > _MOST_VARIANTS)]
        print_either(answers.head, [*lines, "Nothing was played."], as_json)
        return
    where = [f"Run: {answers.folder}", *[f"Report: {answers.folder / HTML}"] * has_report]
    if as_json:
        print(answers.json(), end="")
        notice("\n".join(where))
        return
    parts = [one.results for one in answers.each]
    if answers.run_set:
        for verdict in run_set.in_brief(answers.run_set, parts):
            print_verdict(verdict)
        steps = (
            f"{one.question.title}: {line}" for one in parts for line in one.spec.next_steps(one)
        )
        print_lines([*run_set.basis_of(parts), *steps, ""])
    else:
        _print_one(parts[0])
    for one, results in zip(answers.each, parts, strict=True):
        where += [
            f"{'Sheet' if name.endswith('.csv') else 'For --data'}: {one.stored.folder / name}"
            for name in results.spec.sheets(results)
        ]
    print_lines(where)


def _print_one(results: Results) -> None:
    """With as many of its tables as fit on a screen."""
    verdict, rests_on = pages.verdict(results, pages.WORDS_ON_A_SCREEN), basis.brief(results)
    print_verdict(verdict)
    room = _SCREEN - len(rests_on) - len(verdict.lines) - 2 * len(verdict.claims)
    for table in pages.terminal_tables(results):
        if (lines := len(table.rows) + _AROUND_A_TABLE) <= room:
            print_table(table)
            room -= lines
    print_lines([*rests_on, *results.spec.next_steps(results), ""])


def print_trained(trained: "Trained", as_json: bool, has_report: bool) -> None:
    if as_json:
        _print_json(asdict(trained))
        return
    print_lines([*trained.summary, ""], "bold")
    playing = f"Play it with: --bots {quoted(str(trained.bot))}"
    print_lines([playing, *[f"Report: {trained.path / HTML}"] * has_report])


def print_replay(replay: Description, as_json: bool) -> None:
    seats = ", ".join(f"seat {seat} {bot}" for seat, bot in enumerate(replay["bots"], start=1))
    title = f"{replay['title']}, game {replay['game']} of {replay['variant']}: {seats}."
    caution = ["Some components are invented stand-ins."] * replay["stand_ins"]
    print_either(replay, [title, *caution, "", *replay["lines"]], as_json)
    if replay["crash"]:
        raise WorkFailed(f"The game crashes at its next step: {replay['crash']}.")


def print_games(games: list[Description], as_json: bool) -> None:
    if as_json:
        _print_json({"games": games})
        return
    rows = [[one["id"], _counts(one), str(one["stand_ins"]), one["about"]] for one in games]
    print_table(Table("Games", ["Game", "Players", "Stand-ins", "About"], rows, text_columns=4))


_EXPLAINED = ("actions", "features")


def print_game(game: Description, as_json: bool) -> None:
    if as_json:
        _print_json(game)
        return
    print_lines([f"{game['title']}, {_counts(game)} players. {game['about']}", ""], "bold")
    for title, header, rows in _game_tables(game):
        if rows and header[-1] == "Meaning" and not any(row[-1] for row in rows):
            header, rows = header[:-1], [row[:-1] for row in rows]
        if rows:
            print_table(Table(title, header, rows, text_columns=len(header)))
    print_lines(f"Unlike the printed game: {departure}." for departure in game["departures"])


def _counts(game: Description) -> str:
    return "-".join(map(str, sorted({min(game["players"]), max(game["players"])})))


def _game_tables(game: Description) -> Iterator[_Listing]:
    values = [
        [one["key"], as_toml(one["value"]), _allowed(one), one["provenance"], one["about"]]
        for one in game["values"]
        if one["key"].split(".")[0] not in game["tables"]
    ]
    yield "Values", ["Key", "Value", "Allowed", "Provenance", "Meaning"], values
    for name, about in game["tables"].items():
        cells = [one for one in game["values"] if one["key"].split(".")[0] == name]
        yield from _data_table(name, about, cells)
    bots = []
    for bot in game["bots"]:
        options = " ".join(f"{key}={size:.12g}" for key, size in bot["options"].items())
        bots.append([bot["name"], options, bot["about"]])
    yield "Bots", ["Bot", "Options", "About"], bots
    actions, features = ([*map(list, game["meanings"][one].items())] for one in _EXPLAINED)
    yield "Kinds of action, for forbid= and prefer=", ["Kind", "Meaning"], actions
    yield "Features, for a bot's weights and conditions", ["Feature", "Meaning"], features
    items = [[group, ", ".join(ids)] for group, ids in game["items"].items()]
    yield "Items", ["Group", "Ids"], items
    traits = [[one["name"], one["label"], ", ".join(one["values"])] for one in game["traits"]]
    yield "Traits", ["Trait", "Meaning", "Values"], traits
    for kind in [*sorted(one.key for one in channel_kinds() if one.table), "metrics"]:
        yield kind.capitalize(), ["Name", "Meaning"], [list(pair) for pair in game[kind].items()]


def _data_table(name: str, about: str, cells: list[Description]) -> Iterator[_Listing]:
    rows: dict[str, list[str]] = {}
    columns: dict[str, list[Description]] = {}
    for cell in cells:
        _, row, column = cell["key"].split(".", 2)
        text = cell["value"] if isinstance(cell["value"], str) else as_toml(cell["value"])
        rows.setdefault(row, [row]).append(text + _STAND_IN * (cell["provenance"] == "stand-in"))
        columns.setdefault(column, []).append(cell)
    legend = []
    for column, own in columns.items():
        provenances = ", ".join(dict.fromkeys(cell["provenance"] for cell in own))
        legend.append([f"{name}.ID.{column}", _allowed(own[0]), provenances, own[0]["about"]])
    yield f"{name}: {about}" if about else name, ["Key", "Allowed", "Provenance", "Meaning"], legend
    invented = any(cell["provenance"] == "stand-in" for cell in cells)
    yield name + f" ({_STAND_IN} is a stand-in)" * invented, ["ID", *columns], list(rows.values())


def _allowed(value: Description) -> str:
    choices = value["choices"] or []
    words = ", ".join(choices[:_MOST_CHOICES]) + ", ..." * (len(choices) > _MOST_CHOICES)
    span = "{} to {}".format(*value["range"]) if value["range"] else ""
    span = span or "any number" * bool(value["fits"])
    switch = "true, false" if isinstance(value["value"], bool) else ""
    return " of ".join(filter(None, [span, words])) or switch or "text"
