"""From a command's options to a checked plan."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, get_args

from simkit.analysis.selection import Focus, needs_detail
from simkit.analysis.slicing import Slicing
from simkit.bots.catalog import TRAINED
from simkit.data.changes import Change
from simkit.data.rules import require_count
from simkit.registry.games import LoadedGame, load_game
from simkit.schema import options
from simkit.schema.errors import BadInput, unknown
from simkit.schema.manifest import Manifest, RunKind
from simkit.schema.question import Experiment, Question
from simkit.schema.selectors import Selector
from simkit.schema.values import as_toml
from simkit.studies.brief import Brief
from simkit.studies.planning import Plan, plan_study
from simkit.studies.rounds import first_round
from simkit.studies.variants import list_variants
from simkit.studies.varying import MAX_VARIANTS

from .arguments import Place
from .data import changed_data

Given = Mapping[str, Any]

GAMES, GAMES_UNTIL, RETRAIN_GAMES = 10_000, 1_000_000, 5_000
SETS, DRAWS = 20, 3

_DETAILED = ("run", "compare", "cards")
"""The kinds that keep item and track tables unless they are told not to."""


def given_options(given: Given, *allowed: Any) -> dict[str, Any]:
    """Without those that are None. `allowed` are the `TypedDict`s that name them."""
    known = [name for names in allowed for name in names.__annotations__]
    for name in given:
        if name not in known:
            raise unknown("option", name, known)
    return {name: value for name, value in given.items() if value is not None}


def ask(
    kind: RunKind, game: Place, given: Given, title: str = "", about: str = "", **fields: Any
) -> Plan:
    """Everything is checked here, before anything is played. `fields` go into the manifest."""
    loaded = load_game(game)
    own, other = (
        ("base_set", "base_data") if kind == "compare" else ("set", "data"),
        ("set", "data"),
    )
    dataset, shared = changed_data(loaded, *(given.get(name, ()) for name in own))
    compared: list[Change] = []
    if kind == "compare":
        changed = replace(loaded)
        vars(changed)["dataset"] = dataset  # What a file changes is told against the base.
        _, compared = changed_data(changed, *(given.get(name, ()) for name in other))
    games = options.parse_games(given.get("games", GAMES_UNTIL if given.get("until") else GAMES))
    question = replace(
        _question(kind, loaded, given, games),
        title=title,
        about=about,
        set=tuple(map(str, compared if kind == "compare" else shared)),
        base_set=tuple(map(str, shared)) * (kind == "compare"),
    )
    brief = Brief(
        kind, loaded, question, options.parse_seed(given.get("seed", 0)), shared, compared
    )
    if not question.bots:
        repeats = [bot for bot in brief.catalog.ladder() if not bot.startswith(f"{TRAINED}-")]
        bots = tuple(repeats) if kind == "tournament" else (brief.catalog.default(),)
        brief = replace(brief, question=replace(question, bots=bots))
    plan = plan_study(
        loaded,
        list_variants(brief),
        kind=kind,
        players=question.players,
        games=games,
        seed=brief.seed,
        record=given.get("record", "full"),
        tolerance=given.get("tolerance", ()),
        question=brief.question,
        shared=shared,
    )
    manifest = replace(plan.manifest, **fields)
    if "record" not in given and kind not in _DETAILED:
        manifest = with_least_record(manifest)
    require_sense(manifest)
    if question.retrain_games and not any(bot.trained for bot in plan.bots.values()):
        raise BadInput("--retrain needs a trained bot, and none of these bots has learned weights.")
    return replace(plan, manifest=first_round(manifest))


def require_sense(manifest: Manifest) -> None:
    Focus(manifest).require_sense()
    for expression in Slicing(manifest.question, manifest.ledger).expressions:
        if expression.needs_detail and any(
            manifest.record_of(one) != "full" for one in manifest.parts
        ):
            raise BadInput(f"'{expression.text}' needs item and track tables, which are not kept.")


def with_reading(manifest: Manifest, given: Given) -> Manifest:
    """A stored run, to be read with other tolerances, slices or metrics."""
    question = manifest.question
    reading = replace(
        question,
        by=_texts("--by", given.get("by", ())) or question.by,
        where=given.get("where", question.where),
        metrics=question.metrics | named_texts("--metrics", given.get("metrics", {})),
    )
    tolerances = options.parse_tolerances(given.get("tolerance", ()), manifest.tolerances)
    manifest = replace(manifest, question=reading, tolerances=tolerances)
    require_sense(manifest)
    return manifest


def player_counts(loaded: LoadedGame, players: options.Players | None) -> list[int]:
    counts = options.parse_players(max(loaded.game.players) if players is None else players)
    for count in counts:
        require_count(loaded.game, count)
    return counts


def _question(kind: RunKind, loaded: LoadedGame, given: Given, games: int) -> Question:
    def number(name: str, usual: int, most: int = MAX_VARIANTS, least: int = 1) -> int:
        option = "--" + name.replace("_", "-")
        return options.whole_number(option, given[name], least, most) if name in given else usual

    def bots(name: str) -> tuple[str, ...]:
        return tuple(options.parse_bots(given[name])) if given.get(name, ()) not in ((), []) else ()

    experiment = given.get("experiment", "grant")
    if experiment not in get_args(Experiment):
        raise unknown("--experiment", str(experiment), get_args(Experiment))
    if "samples" in given and kind == "cards" and not given.get("pairs"):
        raise BadInput("--samples chooses among pairs, so it needs --pairs.")
    listed = (one.split(",") for one in _texts("--items", given.get("items", ())))
    return Question(
        players=tuple(player_counts(loaded, given.get("players"))),
        bots=bots("bots"),
        changed_bots=bots("changed_bots"),
        fixed_seats=bool(given.get("fixed_seats")),
        ladder=bool(given.get("ladder")),
        across=bots("across"),
        retrain_games=number("retrain_games", RETRAIN_GAMES * bool(given.get("retrain")), 10**9),
        until=_until(given["until"]) if given.get("until") not in (None, (), []) else {},
        by=_texts("--by", given.get("by", ())),
        where=given.get("where", ""),
        metrics=named_texts("--metrics", given.get("metrics", {})),
        watch=_texts("--watch", given.get("watch", ())),
        limits=_texts("--limits", given.get("limits", ())),
        vary=_varied(given.get("vary", ())),
        samples=number("samples", 0),
        goal=_texts("--goal", given.get("goal") or ["fair-seats"]) * (kind == "balance"),
        search_games=number("search_games", min(games, GAMES), 10**9) * (kind == "balance"),
        items=tuple(item.strip() for items in listed for item in items),
        experiment=experiment,
        pairs=bool(given.get("pairs")),
        sets=number("sets", SETS * (kind == "robust"), 1000, int(kind == "robust")),
        draws=number("draws", DRAWS, 100, 0) * (kind == "robust"),
    )


def with_least_record(manifest: Manifest) -> Manifest:
    """Item and track tables are kept only if something that it names comes from them."""
    named = [*Focus(manifest).watched, *map(Selector.parse, manifest.question.until)]
    expressions = Slicing(manifest.question, manifest.ledger).expressions
    detailed = any(map(needs_detail, named)) or any(one.needs_detail for one in expressions)
    return replace(manifest, record="full" if detailed else "summary")


def _texts(option: str, given: Any) -> tuple[str, ...]:
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if isinstance(given, Mapping) or not all(isinstance(one, str) and one.strip() for one in texts):
        raise BadInput(f"{option} takes text, or a list of texts, not {as_toml(given)}.")
    return tuple(dict.fromkeys(text.strip() for text in texts))


def named_texts(option: str, given: Any) -> dict[str, str]:
    if isinstance(given, Mapping):
        return {str(name): _texts(option, [text])[0] for name, text in given.items()}
    parts = [text.partition("=") for text in _texts(option, given)]
    if not all(name and text for name, _, text in parts):
        raise BadInput(f"{option} takes NAME=EXPRESSION, such as long='turns > 60'.")
    return {name.strip(): text.strip() for name, _, text in parts}


def _until(given: options.Tolerances) -> dict[str, float]:
    try:
        return options.parse_tolerances(given, {})
    except BadInput as error:
        raise BadInput(str(error).replace("--tolerance", "--until")) from None


def _varied(given: Any, prefix: str = "") -> tuple[str, ...]:
    """A mapping gives each key a text, a range or a list. Tables inside it continue the key."""
    if not isinstance(given, Mapping):
        return _texts("--vary", given)
    texts: list[str] = []
    for key, values in given.items():
        if isinstance(values, Mapping):
            texts += _varied(values, f"{prefix}{key}.")
        elif isinstance(values, range) and values.step > 0 and values:
            texts.append(f"{prefix}{key}={values[0]}..{values[-1]}:{values.step}")
        elif isinstance(values, Iterable) and not isinstance(values, str):
            texts.append(f"{prefix}{key}={','.join(map(as_toml, values))}")
        else:
            texts.append(f"{prefix}{key}={values}")
    return tuple(texts)
