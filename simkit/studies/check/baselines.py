"""What a baseline records of its game, and what has changed since."""

from collections.abc import Iterator, Mapping
from typing import Any

from simkit.compiler.hashing import digest
from simkit.schema.baseline import Baseline, Expected
from simkit.schema.bots import GENERATION
from simkit.schema.values import as_toml
from simkit.store.writer import BOT_JSON
from simkit.studies.planning import Plan

_MOST_VALUES = 30


def baseline_of(plan: Plan, study: dict[str, Any], expected: dict[str, Expected]) -> Baseline:
    manifest, data = plan.manifest, dict[str, Any]()
    for value in manifest.data:
        row, _, column = value.key.rpartition(".")
        if row.partition(".")[0] in plan.loaded.dataset.tables:
            data.setdefault(f"{row}.*", {})[column] = value.value
        else:
            data[value.key] = value.value
    return Baseline(
        study=study,
        metrics=expected,
        game_version=manifest.game.version,
        rules=manifest.hashes.rules,
        engine=manifest.hashes.engine,
        bots=_bot_hashes(plan),
        generation=GENERATION,
        libraries=manifest.libraries,
        data=data,
    )


def changed_since(baseline: Baseline, plan: Plan) -> Iterator[str]:
    manifest = plan.manifest
    if baseline.rules != manifest.hashes.rules:
        versions = f", from version {baseline.game_version} to {manifest.game.version}"
        yield f"the code of the rules{versions * (baseline.game_version != manifest.game.version)}"
    then: dict[str, Any] = {}
    for key, value in baseline.data.items():
        is_row = key.endswith(".*") and isinstance(value, dict)
        then |= {key[:-1] + name: cell for name, cell in value.items()} if is_row else {key: value}
    values = list(_differences(then, {value.key: value.value for value in manifest.data}))
    yield from values[:_MOST_VALUES]
    if len(values) > _MOST_VALUES:
        yield f"{len(values) - _MOST_VALUES:,} more values"
    for name, bot_hash in _bot_hashes(plan).items():
        if baseline.bots.get(name) != bot_hash:
            yield f"the bot {name}"
    if baseline.engine != manifest.hashes.engine:
        yield "simkit's driver or the code of its bots"
    for name, version in manifest.libraries.items():
        if baseline.libraries.get(name, version) != version:
            yield f"{name}, from {baseline.libraries[name]} to {version}"


def _differences(then: Mapping[str, Any], now: Mapping[str, Any]) -> Iterator[str]:
    for key in {**then, **now}:
        if key not in then or key not in now:
            yield f"{key}, which is {'new' if key in now else 'gone'}"
        elif then[key] != now[key]:
            yield f"{key}, from {as_toml(then[key])} to {as_toml(now[key])}"


def _bot_hashes(plan: Plan) -> dict[str, str]:
    """A bot with no priority list keeps the hash that older baselines have for it."""
    hashes = {}
    for name, bot in plan.bots.items():
        left_out: Any = {"name": True, "about": True, "plug_in": {"path"}}
        left_out |= {} if bot.priorities else {"priorities": True}
        hashes[name] = digest([BOT_JSON.dump_json(bot, exclude=left_out)])
    return hashes
