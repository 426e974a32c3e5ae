"""What a report's findings rest on: the games, the bots, the data and the method."""

from collections import defaultdict
from collections.abc import Iterator

from simkit.analysis import metrics
from simkit.analysis.findings import precisions
from simkit.analysis.tally import Metric
from simkit.schema.findings import Finding
from simkit.schema.manifest import OTHER_SET, Upgrade
from simkit.schema.parsers import SHARES
from simkit.schema.values import as_toml

from . import phrases, values
from .document import Command, Fold, Paragraph, Section, Table
from .naming import bot_name
from .results import Results

_STANDING = {
    "greedy": "It is the weakest bot that plays with sense.",
    "random": "It is the floor, and says little about real play.",
}
_MOST_CHANGES, _MOST_BOTS = 6, 4
METHOD, STAND_INS = "Method", "Stand-in values"


def basis(results: Results) -> list[str]:
    return [*brief(results), *_further(results)]


def brief(results: Results) -> list[str]:
    """What a reader must know before acting on the verdict."""
    if results.spec.basis:
        return [*results.spec.basis(results)]
    lines = [_games_played(results), *map(upgrade, results.manifest.upgrades), *_precision(results)]
    return [*lines, *_sides(results), *_bots_here(results), *changed(results), *limits(results)]


def _further(results: Results) -> list[str]:
    manifest, runs = results.manifest, results.question.runs
    if results.spec.basis:
        return []
    line = (
        f"The games are copied from {phrases.listed(runs)}."
        if runs
        else f"The seed is {manifest.seed}."
    )
    if results.focus.spec.compares and not runs:
        line += f" The {len(manifest.variants):,} variants share their deals."
    if results.has_several_bots and not results.variant.fixed_seats:
        by_team = any(part.by_team for part in manifest.parts)
        line += f" Each deal was played in every seating{', with one bot to a team' * by_team}."
    if rulings := manifest.game.rulings:
        line += f" Where the rules are unclear, the game follows {rulings} rulings in its RULES.md."
    return [line, *bots(results), *unchecked(results)]


def changed(results: Results) -> Iterator[str]:
    present = results.data
    if changes := [values.made(one, present) for one in results.changes]:
        yield f"Changed from the game's own data. {phrases.some(changes, _MOST_CHANGES, '; ')}."


def unchecked(results: Results) -> Iterator[str]:
    manifest = results.manifest
    has_stand_ins = any(value.provenance == "stand-in" for value in manifest.data)
    repeats = {one.repeat.startswith(OTHER_SET) for one in manifest.variants if one.repeat}
    missing = ["with other bots"] * (False not in repeats)
    missing += ["on other stand-ins"] * (has_stand_ins and True not in repeats)
    if missing and results.spec.wants_repeats:
        yield f"It was not repeated {' or '.join(missing)}."


def limits(results: Results) -> Iterator[str]:
    """These are true of any study of the game on the same data."""
    data = results.manifest.data
    yield "The findings describe these bots. Other bots, and people, may differ."
    if invented := sum(value.provenance == "stand-in" for value in data):
        yield (
            f"{invented:,} of the {len(data):,} values are invented stand-ins, so these findings "
            "are not facts about the retail game."
        )


def _games_played(results: Results) -> str:
    manifest, counts = results.manifest, results.question.players
    names = dict.fromkeys(bot_name(one.partition(":")[0]) for one in _shown_bots(results))
    played = f"{phrases.games(manifest.games_played)}"
    played += f" with {results.count_name(counts[0])}" * (len(counts) == 1)
    played += f", played by {phrases.some(names, _MOST_BOTS)}"
    if manifest.is_partial:
        planned = f"{manifest.games_planned:,} planned{' so far' * manifest.more_rounds}"
        played = f"This run is partial: {played}, of {planned}"
    widened = ", widened for repeated looks" * (manifest.looks > 1)
    return f"{played}. Brackets hold 95% intervals{widened}."


def _sides(results: Results) -> Iterator[str]:
    contest = results.manifest.game.contest
    if contest.lowest_wins:
        yield "A lower score is better."
    if any(one.estimate for one in _levels(results, metrics.NOBODY_WINS)):
        yield "Rivals' win shares and margins are of the games that somebody won."


def _levels(results: Results, metric: Metric) -> list[Finding]:
    """Of every variant that was played, without differences or pooled findings."""
    played = results.analysis.evidence.levels
    found = (one for one in results.analysis.findings if one.metric == metric.name)
    return [one for one in found if one.against is None and one.variant in played]


def upgrade(one: Upgrade) -> str:
    """When other code has taken a run over."""
    opening = f"The code changed after {phrases.games(one.games_stored)}."
    if not one.games_stored:
        return f"{opening} So all were played by the new code."
    some = "All" if one.games_checked == one.games_stored else f"{one.games_checked:,}"
    return f"{opening} {some} of them were played again, and came out the same."


def _precision(results: Results) -> Iterator[str]:
    for one in precisions(results.analysis) if not results.manifest.is_partial else ():
        if one.widest is None:
            yield f"No game showed {one.asked}, so all the games allowed were played."
            continue
        sizes = ((one.widest.high - one.widest.low) / 2, one.wanted)
        reached, wanted = (phrases.amount(size, results.is_share(one.widest)) for size in sizes)
        ending = "as asked" if one.is_reached else f"and the games ran out before {wanted}"
        if not (one.is_reached or one.shortfall):
            ending = f"and only more --trainings would bring it to {wanted}"
        yield f"The least precise finding that was waited for is known to {reached}, {ending}."


def _shown_bots(results: Results) -> list[str]:
    shown = filter(results.spec.is_described, results.manifest.variants)
    return list(dict.fromkeys(name for variant in shown for name in variant.bots))


def bots(results: Results) -> Iterator[str]:
    for name in _shown_bots(results):
        about = results.manifest.bots[name].about or "no description."
        yield f"Bot {name}: {about} {_STANDING.get(name, '')}".strip()


def _bots_here(results: Results) -> Iterator[str]:
    manifest, gave_way = results.manifest, _levels(results, metrics.GAVE_WAY)
    cautions: dict[str, list[str]] = {}
    is_changed = any(one.values for one in manifest.variants)
    for name in _shown_bots(results):
        notices = list(manifest.bots[name].notices)
        if is_changed:  # That is said below, once.
            notices = [one for one in notices if not one.startswith("It learned on other data")]
        if rates := [one.estimate for one in gave_way if one.by["bot"] == name]:
            span = " to ".join(dict.fromkeys(f"{rate:.2f}" for rate in (min(rates), max(rates))))
            span = "under 0.01" if span == "0.00" else span
            notices.append(f"Its restriction left no move, and gave way, {span} times a game.")
        if notices:
            cautions.setdefault(" ".join(notices), []).append(name)
    for caution, names in cautions.items():
        yield f"Of {phrases.listed(map(bot_name, names))}: {caution}"
    if games := results.question.retrain_games:
        often = results.question.trainings
        yield f"Trained bots relearned each variant, the base too, for {phrases.games(games)}." + (
            f" They did so {often} times, and the intervals include the spread between those."
            * (often > 1)
        )
    elif is_changed and not (
        results.question.runs or any(one.relearns for one in manifest.variants)
    ):
        yield "The bots did not relearn, so they may misjudge a change."


def stand_ins(results: Results, in_brief: bool = False) -> Iterator[Section]:
    invented = [value for value in results.manifest.data if value.provenance == "stand-in"]
    if not invented:
        return
    kinds = defaultdict(list)
    for value in invented:
        kinds[value.key.partition(".")[0], value.about or value.key.rpartition(".")[2]].append(
            value
        )
    summary = [[group, about, str(len(values))] for (group, about), values in kinds.items()]
    each = [
        [one.key, as_toml(one.value), "{} to {}".format(*one.plausible) if one.plausible else ""]
        for one in invented
    ]
    note = Paragraph(
        "The printed values of these components are unknown here, so they are invented, "
        "within what is known of the game. Every finding rests on them."
    )
    by_kind = Table("What is invented", ["Data", "Meaning", "Values"], summary, text_columns=2)
    every = Table("Each stand-in", ["Key", "Value", "Plausible"], each, folded=True, text_columns=3)
    yield Section(
        STAND_INS, [note, Fold(by_kind.title, [by_kind])] if in_brief else [note, by_kind, every]
    )


def method(results: Results) -> Iterator[Section]:
    repeat = Paragraph("This command plays the same games again:")
    command = Command(results.command)
    rests_on = map(Paragraph, _further(results))
    yield Section(METHOD, [*rests_on, *explanation(results), repeat, command, versions(results)])


def versions(results: Results) -> Paragraph:
    manifest = results.manifest
    libraries = ", ".join(f"{name} {version}" for name, version in manifest.libraries.items())
    return Paragraph(
        f"{manifest.game.title} version {manifest.game.version}, rules "
        f"{manifest.hashes.rules[:12]}, data {manifest.hashes.data[:12]}; {libraries}."
    )


def explanation(results: Results) -> list[Paragraph]:
    if results.spec.method:
        return results.spec.method(results)
    tolerance = results.manifest.tolerances[SHARES]
    shared = " A shared win is split." * results.has_rivals
    luck = " and of relearning" if results.question.trainings > 1 else " only"
    return [
        Paragraph(
            "Each interval is a 95% interval for that finding alone. The independent unit is "
            "the deal: the seats of one game, and the seatings of one deal, are not counted as "
            f"separate samples.{shared}"
        ),
        Paragraph(
            "A verdict compares a distance (from an even share, another variant or a baseline) "
            f"with a tolerance: {tolerance:g} percentage points (pp) for a "
            "share, and for any other metric a tenth of its standard deviation between games, "
            "unless it was given one. It uses an interval widened for all the findings that "
            "answer the same question, such as every seat at every player count. Within: all "
            "of that interval is inside the tolerance. Beyond: all of it is outside. Otherwise "
            "it is unclear. To call every one of them within, no widening is needed."
        ),
        Paragraph(
            f"Intervals cover the luck of the deals{luck}. They do not cover the choice of bots, "
            "rulings or stand-in values."
        ),
    ]
