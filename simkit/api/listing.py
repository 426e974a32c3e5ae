"""What there is: the games, and each game's values, bots, items and metrics."""

from dataclasses import asdict
from typing import Any

from simkit.analysis.selection import usual_metrics
from simkit.bots.building import feature_positions
from simkit.bots.catalog import bot_catalog
from simkit.data.cells import choices
from simkit.data.dataset import DataSet
from simkit.data.fields import number_limits
from simkit.data.glossary import Glossary
from simkit.data.rules import Setting, build_setting, shape_at
from simkit.ledger.events import Event
from simkit.registry.games import LoadedGame, game_names, load_game
from simkit.report.terminal import notice
from simkit.schema.commands import ShowOptions
from simkit.schema.entry_kinds import channel_kinds, column_kinds
from simkit.schema.errors import BadInput
from simkit.schema.values import Value
from simkit.studies.tallying import study_metrics


def list_games() -> list[dict[str, Any]]:
    listed = []
    for name in game_names():
        try:
            loaded = load_game(name)
            listed.append(_summary(loaded, loaded.dataset))
        except BadInput as error:  # One broken installed game should not hide the others.
            notice(f"{name} cannot be loaded. {error}")
    return listed


def describe_game(options: ShowOptions) -> dict[str, Any]:
    loaded = load_game(options.game)
    dataset, _ = loaded.changed(options.set, options.data, blank=options.blank)
    if dataset.account:
        notice("\n".join(dataset.account))
    setting = build_setting(loaded.game, dataset, max(loaded.game.players))
    glossary = Glossary(loaded.package, "")
    ledger = setting.ledger.declarations
    numbers = [one for one in ledger.columns if column_kinds()[one.kind].measure]
    logged = sorted(kind.key for kind in channel_kinds() if kind.table)
    return {
        **_summary(loaded, dataset),
        "values": [_value(setting, value) for value in dataset.values.values()],
        "tables": {name: table.about for name, table in dataset.tables.items()},
        "bots": _bots(loaded, dataset),
        "features": list(feature_positions(loaded.game, dataset.data)),
        "actions": [kind.word for kind in loaded.game.actions],
        "meanings": {
            "features": glossary.features(loaded.game),
            "actions": glossary.actions(loaded.game),
        },
        "items": {event.group: event.items for event in ledger.all(Event)}
        | {group.word: dataset.data.names(group.word) for group in loaded.game.items},
        "traits": [asdict(one) for one in ledger.columns if one.kind == "trait"],
        **{key: {one.name: one.label for one in ledger.entries[key]} for key in logged},
        "metrics": {
            **{metric.name: metric.about for metric in usual_metrics(study_metrics())},
            **{one.name: f"{one.label}, for each {one.scope}" for one in numbers},
        },
        "departures": [
            f"{one.key}: {one.cause}" for one in loaded.game.check_stand_ins(dataset.data)
        ],
    }


def _summary(loaded: LoadedGame, dataset: DataSet) -> dict[str, Any]:
    game = loaded.game
    return {
        "id": game.id,
        "title": game.title,
        "version": game.version,
        "players": list(game.players),
        "about": game.about,
        "stand_ins": len(dataset.stand_ins()),
    }


def _value(setting: Setting, value: Value) -> dict[str, Any]:
    shape = shape_at(setting.game, setting.dataset, value.key)
    words = choices(shape, setting.dataset.data) if shape else []
    for column in setting.ledger.declarations.columns:
        if value.key == f"traits.{column.name}":
            words = [*column.modes, *column.values]
    return asdict(value) | {"choices": words or None, "fits": shape and number_limits(shape)}


def _bots(loaded: LoadedGame, dataset: DataSet) -> list[dict[str, Any]]:
    catalog, described = bot_catalog(loaded, dataset), []
    for name in catalog.names():
        try:
            bot = catalog.define(name)
        except BadInput as error:  # One broken file should not hide the others.
            described.append({"name": name, "about": f"Cannot be played. {error}", "options": {}})
        else:
            described.append({"name": name, "about": bot.about, "options": bot.options})
    return described
