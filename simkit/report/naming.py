"""A finding's name, in the game's own words."""

import re
from collections.abc import Iterator, Mapping

from simkit.analysis import metrics
from simkit.analysis.influence import without_effect
from simkit.analysis.slicing import WHERE
from simkit.schema.findings import Finding
from simkit.schema.ledger import ENDING, NO_HOLDER

from . import phrases
from .results import Results

_NAMES = {
    metrics.WIN_SHARE.name: "win share",
    metrics.SCORE.name: "mean score",
    metrics.RANK.name: "mean rank",
    metrics.TURNS.name: "length in turns",
    metrics.DECISIONS.name: "decisions a game",
    metrics.MARGIN.name: "winning margin",
    metrics.SHARED_WIN.name: "shared wins",
    metrics.TIE_BREAK.name: "wins on a tie-break",
    metrics.CAPPED.name: "capped games",
    metrics.GAVE_WAY.name: "restriction giving way",
    metrics.TRAIT_SHARE.name: "share of games",
    metrics.LEAD_CHANGES.name: "lead changes",
    metrics.HALFWAY_LEADER_WINS.name: "the halfway leader's win share",
    metrics.TRACK_MEAN.name: "mean",
    metrics.ZONE_SHARE.name: "share of players",
    metrics.WINS_WHEN_AT.name: "win share (correlation)",
    metrics.ITEM_RATE.name: "times a game",
    metrics.ITEM_TURN.name: "mean turn",
    metrics.ITEM_AMOUNT.name: "mean amount",
    metrics.PICK_RATE.name: "pick rate",
    metrics.WINS_WHEN_TAKEN.name: "taker's wins (correlation)",
    metrics.WORTH.name: "worth",
    metrics.WORTH_POINTS.name: "worth in points",
    metrics.SYNERGY.name: "synergy",
    metrics.SYNERGY_POINTS.name: "synergy in points",
}


def label(results: Results, finding: Finding) -> str:
    """Such as "seat 1's win share", or "times a game (Recruited, Scribe)"."""
    name, by = metric_name(results, finding.metric), without_effect(finding)
    parts = list(slice_words(results, by))
    if finding.metric == metrics.ITEM_AMOUNT.name:
        amounts = (one.amount for one in results.ledger.events if one.name == by.get("event"))
        name = phrases.lower_first(next(filter(None, amounts), name))
    is_result = finding.metric in (metrics.WIN_SHARE.name, metrics.SCORE.name, metrics.RANK.name)
    if len(parts) == 1 and is_result and by.keys() & {"seat", "bot", *results.focus.starts}:
        if shared := _shared_trait(results, by, parts[0]):
            return f"the {name} of {parts[0]} ({phrases.lower_first(shared)})"
        is_plain = re.fullmatch(r"\w+( \d+)?", parts[0]) and not parts[0].endswith("s")
        return f"{parts[0]}'s {name}" if is_plain else f"the {name} of {parts[0]}"
    if finding.metric == metrics.WORTH.name and results.question.experiment != "both":
        return f"the {name} of {parts[-1]}"
    if finding.metric == metrics.WINS_WHEN_AT.name and by.get("rank") == 1 and len(parts) == 3:
        return f"the win share of the {parts[0]} leader after {parts[1]} (correlation)"
    if len(parts) == 1 and finding.metric == metrics.TRAIT_SHARE.name:
        return f"{name} {'with ' * (ENDING not in by)}{parts[0]}"
    opening = f"{name[:-1]}; " if name.endswith(")") else f"{name} ("
    return f"{opening}{', '.join(parts)})" if parts else name


def _shared_trait(results: Results, by: Mapping[str, int | str], value: str) -> str | None:
    """The trait's label, if another start position has a value of the same name."""
    starts = (one for one in results.ledger.columns if one.name in results.focus.starts)
    alike = [one for one in starts if value in one.values.values()]
    return next((one.label for one in alike if one.name in by and len(alike) > 1), None)


def bot_name(bot: str) -> str:
    """A restriction in words, such as "trained without altar"."""
    plain = re.fullmatch(r"([^:]+):forbid=([^:]+)", bot)
    return f"{plain[1]} without {phrases.some(plain[2].split('+'), 2)}" if plain else bot


def counted(results: Results, finding: Finding) -> str:
    """The label, with the player count where the study has several."""
    players = int(finding.by["players"])
    several = len(results.question.players) > 1
    return label(results, finding) + f", {results.count_name(players)}" * several


def metric_name(results: Results, metric: str) -> str:
    for column in results.ledger.columns:
        if column.name == metric:
            each = " per player" * ((column.scope, column.kind) == ("player", "counter"))
            source = column.label.removeprefix("Points: ")
            own = re.sub(r": (.*)", r" (\1)", phrases.lower_first(column.label))
            return f"points from {source}" if column.kind == "score" else own + each
    return _NAMES.get(metric, metric.replace("_", " "))


def item_name(results: Results, group: str, item: str) -> str:
    for event in results.ledger.events:
        if event.group == group and item in event.items:
            return event.items[item]
    key = f"{group}.{item}.name"
    return next((str(one.value) for one in results.manifest.data if one.key == key), item)


def slice_words(results: Results, by: Mapping[str, int | str]) -> Iterator[str]:
    ledger = results.ledger
    traits = {one.name: one for one in ledger.columns if one.kind == "trait"}
    event = next((one for one in ledger.events if one.name == by.get("event")), None)
    track = next((one for one in ledger.tracks if one.name == by.get("track")), None)
    for key, value in by.items():
        text = str(value)
        if key in ("players", "group"):
            continue
        if key == ENDING and key in traits:
            yield f'ending in "{traits[key].values.get(text, text)}"'
        elif key in traits:
            named = traits[key].values.get(text, text)
            is_clear = traits[key].scope == "player" and not named[:1].isdecimal()
            is_clear |= named.lower().startswith(traits[key].label.lower().rpartition(" ")[2] + " ")
            yield named if is_clear else f"{phrases.lower_first(traits[key].label)} {named}"
        elif key == "event" and event:
            yield event.label
        elif key in ("item", "with"):
            group, _, item = text.rpartition(".")
            yield item_name(results, group or str(event.group if event else by.get("group")), item)
        elif track and key in ("track", "round", "zone"):
            words = {"track": track.label, "round": f"{track.round} {text}"}
            yield words.get(key) or track.zones.get(text, text)
        elif key == "holder":
            names = (one.values[text] for one in traits.values() if text in one.values)
            yield "held by " + next(names, "nobody" if text == NO_HOLDER else f"seat {text}")
        elif key == "bot":
            yield bot_name(text)
        elif key in ("result", "experiment"):
            yield text
        else:
            yield _slice_of_own(key, text)


def _slice_of_own(key: str, value: str) -> str:
    """An expression that gives phrases has named its own slices."""
    if key.isidentifier() and key != WHERE:
        return f"{key.replace('_', ' ')} {value}"
    return value if key == WHERE or " " in value else f"{key}: {value}"
