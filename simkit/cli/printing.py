"""What the commands print."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from simkit.report import basis, pages
from simkit.report.document import Table
from simkit.report.progress import notice
from simkit.report.terminal import print_lines, print_table
from simkit.schema.entry_kinds import channel_kinds
from simkit.schema.errors import WorkFailed
from simkit.schema.values import as_toml
from simkit.store.files import HTML
from simkit.studies.answers import Answers
from simkit.training.command import Trained

Description = dict[str, Any]

_STAND_IN = "*"
_MOST_CHOICES = 18
_MOST_VARIANTS = 40


def print_answers(answers: Answers, as_json: bool, has_report: bool) -> None:
    if answers.forecasts:
        names = answers.head["names"]
        lines = [*names[:_MOST_VARIANTS], *["..."] * (len(names) > _MOST_VARIANTS)]
        print_lines(
            [json.dumps(answers.head, indent=1)] if as_json else [*lines, "Nothing was played."]
        )
        return
    where = [f"Run: {answers.folder}", *[f"Report: {answers.folder / HTML}"] * has_report]
    if as_json:
        print(answers.json(), end="")
        notice("\n".join(where))
        return
    for one in answers.each:
        results = one.results
        print_lines([results.question.title] * bool(answers.run_set), "bold underline")
        print_lines([*pages.sentences(results), ""], "bold")
        for table in pages.terminal_tables(results):
            print_table(table)
        print_lines([*basis.basis(results), ""])
        where += [f"Sheet: {one.stored.folder / name}" for name in results.spec.sheets(results)]
    print_lines(where)


def print_trained(trained: Trained, as_json: bool, has_report: bool) -> None:
    if as_json:
        print(json.dumps(asdict(trained), indent=1, default=str))
        return
    print_lines([*trained.summary, ""], "bold")
    print_lines(
        [f"Play it with: --bots {trained.bot}", *[f"Report: {trained.path / HTML}"] * has_report]
    )


def print_replay(replay: Description, as_json: bool) -> None:
    seats = ", ".join(f"seat {seat} {bot}" for seat, bot in enumerate(replay["bots"], start=1))
    title = f"{replay['title']}, game {replay['game']} of {replay['variant']}: {seats}."
    caution = ["Some components are invented stand-ins."] * replay["stand_ins"]
    if as_json:
        print(json.dumps(replay, indent=1))
    else:
        print_lines([title, *caution, "", *replay["lines"]])
    if replay["crash"]:
        raise WorkFailed(f"The game crashes at its next step: {replay['crash']}.")


def print_games(games: list[Description], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"games": games}, indent=1))
        return
    rows = [[one["id"], _counts(one), str(one["stand_ins"]), one["about"]] for one in games]
    print_table(Table("Games", ["Game", "Players", "Stand-ins", "About"], rows, text_columns=4))


def print_game(game: Description, as_json: bool) -> None:
    if as_json:
        print(json.dumps(game, indent=1))
        return
    print_lines([f"{game['title']}, {_counts(game)} players. {game['about']}", ""], "bold")
    for title, header, rows in _game_tables(game):
        if rows:
            print_table(Table(title, header, rows, text_columns=len(header)))
    print_lines([f"Kinds of action, for forbid= and prefer=: {', '.join(game['actions'])}", ""])
    print_lines([f"Features, for a bot's weights: {', '.join(game['features'])}"])
    print_lines(f"Unlike the printed game: {departure}." for departure in game["departures"])


def _counts(game: Description) -> str:
    return "-".join(map(str, sorted({min(game["players"]), max(game["players"])})))


def _game_tables(game: Description) -> Iterator[tuple[str, list[str], list[list[str]]]]:
    singles = [one for one in game["values"] if one["key"].split(".")[0] not in game["tables"]]
    yield (
        "Values",
        ["Key", "Value", "Allowed", "Provenance", "Meaning"],
        [
            [v["key"], as_toml(v["value"]), _allowed(v), v["provenance"], v["about"]]
            for v in singles
        ],
    )
    for name, about in game["tables"].items():
        cells = [one for one in game["values"] if one["key"].split(".")[0] == name]
        yield from _data_table(name, about, cells)
    bots = [
        [
            bot["name"],
            " ".join(f"{key}={size:g}" for key, size in bot["options"].items()),
            bot["about"],
        ]
        for bot in game["bots"]
    ]
    yield "Bots", ["Bot", "Options", "About"], bots
    items = [[group, ", ".join(ids)] for group, ids in game["items"].items()]
    yield "Items", ["Group", "Ids"], items
    traits = [[one["name"], one["label"], ", ".join(one["values"])] for one in game["traits"]]
    yield "Traits", ["Trait", "Meaning", "Values"], traits
    for kind in [*sorted(one.key for one in channel_kinds() if one.table), "metrics"]:
        yield kind.capitalize(), ["Name", "Meaning"], [list(pair) for pair in game[kind].items()]


def _data_table(
    name: str, about: str, cells: list[Description]
) -> Iterator[tuple[str, list[str], list[list[str]]]]:
    rows: dict[str, list[str]] = {}
    columns: dict[str, list[Description]] = {}
    for cell in cells:
        _, row, column = cell["key"].split(".")
        text = cell["value"] if isinstance(cell["value"], str) else as_toml(cell["value"])
        rows.setdefault(row, [row]).append(text + _STAND_IN * (cell["provenance"] == "stand-in"))
        columns.setdefault(column, []).append(cell)
    legend = [
        [
            f"{name}.ID.{column}",
            _allowed(own[0]),
            ", ".join(dict.fromkeys(cell["provenance"] for cell in own)),
            own[0]["about"],
        ]
        for column, own in columns.items()
    ]
    yield f"{name}: {about}", ["Key", "Allowed", "Provenance", "Meaning"], legend
    yield f"{name} ({_STAND_IN} is a stand-in)", ["ID", *columns], list(rows.values())


def _allowed(value: Description) -> str:
    choices = value["choices"] or []
    words = ", ".join(choices[:_MOST_CHOICES]) + ", ..." * (len(choices) > _MOST_CHOICES)
    span = "{} to {}".format(*value["range"]) if value["range"] else ""
    switch = "true, false" if isinstance(value["value"], bool) else ""
    return " of ".join(filter(None, [span, words])) or switch or "text"
