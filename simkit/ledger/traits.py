"""Traits: one of several named values, such as a player's faction or what ended a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from simkit.analysis import metrics
from simkit.analysis.finished import Finished
from simkit.analysis.selection import Focus
from simkit.analysis.slices import Slice
from simkit.analysis.tally import DealTotals, Metric, Tally
from simkit.analysis.winning import tally_results, tally_together, tally_wins
from simkit.report import phrases, strips, together
from simkit.report.blocks import CORRELATION, win_shares
from simkit.report.claims import evenness
from simkit.report.document import Block, Claims, Figure, Paragraph, Section, Table
from simkit.report.fairness import trait_shares, trait_table
from simkit.report.naming import column_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind, Marked, Shape
from simkit.schema.findings import Finding
from simkit.schema.ledger import AT_RANDOM, ENDING, Column, Ledger
from simkit.schema.manifest import Part
from simkit.schema.sides import SEAT, Sides

from . import matchups

_BY_SET_UP = (metrics.WIN_SHARE, metrics.WIN_RATE, metrics.SCORE, metrics.TURNS)
_SETTLED = {
    "rules": "was settled by the rules",
    "dealt": "was dealt at random",
    "fixed": "was fixed for this run",
    "mirrored": "was drawn at random for each seat, so seats could have the same",
}


def _declare(field: Marked) -> dict[str, Any]:
    mark = field.mark
    copied = {name: getattr(mark, name) for name in ("outcome", "follows", "mirrors")}
    return {"values": field.named(mark.values), **copied}


def _tally(tally: Tally, finished: Finished, focus: Focus, part: Part) -> None:
    manifest, players, has_rivals = focus.manifest, finished.players, finished.sides.has_rivals
    # Matchups, and each set-up's seats, would be most of the findings of many variants.
    is_asked = any(one.metric == metrics.MATCHUP.name for one in focus.named)
    for trait in manifest.ledger.of("player", "trait"):
        tally_results(tally, finished, players, [trait.name])
        if has_rivals and (is_asked or focus.spec.variants in ("one", "two")):
            matchups.tally_matchups(tally, finished, trait)
    traits = manifest.ledger.of("game", "trait")
    if has_rivals and focus.spec.variants == "many" and manifest.record_of(part) != "full":
        named = {key for selector in focus.named for key in selector.slices}
        traits = [trait for trait in traits if trait.outcome or trait.name in named]
    for trait in traits:
        cells = DealTotals(finished.games, [trait.name])
        tally.add_ratios(cells, {metrics.TRAIT_SHARE: cells.of()}, finished.games_in(cells.deals))
        if not trait.outcome:
            _tally_set_up(tally, finished, trait.name)


def _tally_set_up(tally: Tally, finished: Finished, trait: str) -> None:
    rows = finished.players.with_columns(finished.of_game(finished.players, trait))
    if finished.sides.has_rivals:
        tally_wins(tally, finished, rows, [trait, SEAT])
        return
    tally.add_means(rows, {metrics.SCORE: "score"}, [trait])
    tally.add_means(finished.games, {metrics.TURNS: "turns"}, [trait])
    if finished.sides.has_win_rate:
        tally_together(tally, finished, [trait])


def _shapes(ledger: Ledger, sides: Sides) -> dict[Metric, list[Shape]]:
    players: list[Shape] = [(one.name,) for one in ledger.of("player", "trait")]
    games = ledger.of("game", "trait")
    set_ups: list[Shape] = [(one.name,) for one in games if not one.outcome]
    shapes: dict[Metric, list[Shape]] = {metrics.TRAIT_SHARE: [(one.name,) for one in games]}
    if not sides.has_rivals:
        both = dict.fromkeys((metrics.WIN_RATE, metrics.SCORE), players + set_ups)
        return shapes | both | {metrics.TURNS: set_ups}
    return shapes | {
        **dict.fromkeys((metrics.SCORE, metrics.RANK), players),
        metrics.WIN_SHARE: [*players, *((*one, sides.key) for one in set_ups)],
        metrics.MATCHUP: [(*one, metrics.VERSUS) for one in players],
    }


def _slices(ledger: Ledger) -> dict[str, list[str]]:
    rivals = [value for one in ledger.of("player", "trait") for value in one.values]
    traits = {one.name: [*one.values] for one in ledger.columns if one.kind == "trait"}
    return {metrics.VERSUS: rivals} | traits


def _endings(ledger: Ledger) -> Iterator[tuple[Metric, Slice]]:
    for trait in ledger.of("game", "trait"):
        for value in trait.values if trait.outcome else ():
            yield metrics.TRAIT_SHARE, ((trait.name, value),)


def _never_varies(metric: Metric, by: Mapping[str, Any], tally: Tally, ledger: Ledger) -> bool:
    for trait in ledger.of("game", "trait") if metric in _BY_SET_UP else ():
        if trait.name in by:
            games = tally.sums[metrics.TRAIT_SHARE, ((trait.name, by[trait.name]),)].y
            return games >= metrics.finished_games(tally).x
    return False


def _label(results: Results, finding: Finding, parts: list[str]) -> str | None:
    if finding.metric == metrics.MATCHUP.name and len(parts) == 2:
        return "how often {} finishes ahead of {}".format(*matchups.names_in(results, finding.by))
    if len(parts) == 1 and finding.metric == metrics.TRAIT_SHARE.name:
        return f"{metrics.TRAIT_SHARE.words} {'with ' * (ENDING not in finding.by)}{parts[0]}"
    return None


def _slice_words(results: Results, by: Mapping[str, int | str], key: str) -> str | None:
    if key == metrics.VERSUS and any(
        one.name in by for one in results.ledger.of("player", "trait")
    ):
        return f"against {matchups.names_in(results, by)[1]}"
    for trait in results.ledger.columns:
        if (trait.name, trait.kind) == (key, "trait"):
            named = trait.values.get(str(by[key]), str(by[key]))
            if key == ENDING:
                return f'ending in "{named}"'
            is_clear = trait.scope == "player" and not named[:1].isdecimal()
            is_clear |= named.lower().startswith(trait.label.lower().rpartition(" ")[2] + " ")
            return named if is_clear else f"{phrases.lower_first(trait.label)} {named}"
    return None


def _sections(results: Results) -> Iterator[Section]:
    for trait in [*results.traits("player"), *results.traits("player", outcome=True)]:
        yield Section(trait.label, list(_player_trait(results, trait)))
    for trait in results.traits("game"):
        if blocks := [*_game_trait(results, trait), *together.trait_blocks(results, trait)]:
            yield Section(trait.label, [Paragraph(_how_settled(results, trait)), *blocks])


def _how_settled(results: Results, trait: Column) -> str:
    return f"{trait.label} {_SETTLED[results.variant.traits.get(trait.name, 'rules')]}."


def _player_trait(results: Results, trait: Column) -> Iterator[Block]:
    shares = partial(trait_shares, results, trait)
    if trait.outcome:
        yield Paragraph(f"This comes out of play, so it gets no verdict. {CORRELATION}")
    else:
        caution = " Where seats or choices decide it, their effect is mixed in."
        dealt = results.variant.traits.get(trait.name) in AT_RANDOM
        yield Paragraph(_how_settled(results, trait) + caution * (not dealt))
        for players in results.counts:
            if rows := shares(players):
                yield Claims([evenness(results, "they", rows)])
    caption = f"Win share by {phrases.lower_first(trait.label)}, with 95% intervals."
    yield from win_shares(results, caption, shares)
    if (table := trait_table(results, trait)).rows:
        yield replace(table, folded=True)
    yield from matchups.blocks(results, trait)
    yield from together.trait_blocks(results, trait)


def _game_trait(results: Results, trait: Column) -> Iterator[Block]:
    """Every seat shares a trait of the game, so the question is whether it favours one."""
    rows: list[list[str]] = []
    for players in results.counts:
        shares = partial(results.named, metrics.WIN_SHARE, players, trait.name, trait.values)
        sides = results.sides(players)
        by_seat = {
            sides.name(side).capitalize(): shares(**{sides.key: side})
            for side in range(1, sides.count + 1)
        }
        if not any(by_seat.values()):
            continue
        even = dict.fromkeys(by_seat, sides.even)
        yield Figure(
            f"Each {sides.key}'s win share by {phrases.lower_first(trait.label)}, with "
            f"{results.count_name(players)}.",
            strips.intervals(by_seat, "Win share", shares=True, even=even),
            _uneven([one for named in by_seat.values() for _, one in named]),
        )
        rows += [
            [str(players), name, seat, phrases.share(one), phrases.verdict(one), f"{one.games:,}"]
            for seat, named in by_seat.items()
            for name, one in named
        ]
    if rows:
        header = [
            "Players",
            trait.label,
            results.side_name.capitalize(),
            "Win share",
            "Verdict",
            "Games",
        ]
        yield Table("The numbers", header, rows, folded=True, text_columns=3)


def _uneven(shares: Sequence[Finding]) -> str:
    beyond = sum(one.verdict == "beyond" for one in shares)
    span = phrases.span(shares, True)
    return f"{beyond} of these {len(shares)} win shares are clearly uneven. They run from {span}."


KIND = ColumnKind(
    key="trait",
    mark="Trait",
    measure=None,
    declare=_declare,
    tally=_tally,
    shapes=_shapes,
    slices=_slices,
    zeros=_endings,
    is_noise=_never_varies,
    name=column_name,
    label=_label,
    slice_words=_slice_words,
    position=20,
    sections=_sections,
)
