"""Traits: one of several named values, such as a player's faction or what ended a game."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from simkit.analysis import metrics
from simkit.analysis.chunk import RESULTS, WINS
from simkit.analysis.finished import Finished
from simkit.analysis.selection import Focus
from simkit.analysis.slices import Slice
from simkit.analysis.tally import DealTotals, Metric, Tally
from simkit.report import figures, phrases
from simkit.report.blocks import CORRELATION, win_shares
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.fairness import evenness, trait_shares, trait_table
from simkit.report.naming import column_name
from simkit.report.results import Results
from simkit.schema.entry_kinds import ColumnKind, Marked, Shape
from simkit.schema.findings import Finding
from simkit.schema.ledger import ENDING, Column, Ledger
from simkit.schema.manifest import Part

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
    manifest, players = focus.manifest, finished.players
    for trait in manifest.ledger.of("player", "trait"):
        tally.add_means(players, RESULTS, [trait.name])
    traits = manifest.ledger.of("game", "trait")
    if focus.spec.variants == "many" and manifest.record_of(part) != "full":
        # Each set-up's seats would be most of the findings of a study of many variants.
        named = {key for selector in focus.named for key in selector.slices}
        traits = [trait for trait in traits if trait.outcome or trait.name in named]
    for trait in traits:
        cells = DealTotals(finished.games, [trait.name])
        tally.add_ratios(cells, {metrics.TRAIT_SHARE: cells.of()}, finished.games_in(cells.deals))
        if not trait.outcome:
            rows = players.with_columns(finished.of_game(players, trait.name))
            tally.add_means(rows, WINS, [trait.name, "seat"])


def _shapes(ledger: Ledger) -> dict[Metric, list[Shape]]:
    players: list[Shape] = [(one.name,) for one in ledger.of("player", "trait")]
    games = ledger.of("game", "trait")
    return {
        **dict.fromkeys(RESULTS, players),
        metrics.WIN_SHARE: [*players, *((one.name, "seat") for one in games if not one.outcome)],
        metrics.TRAIT_SHARE: [(one.name,) for one in games],
    }


def _endings(ledger: Ledger) -> Iterator[tuple[Metric, Slice]]:
    for trait in ledger.of("game", "trait"):
        for value in trait.values if trait.outcome else ():
            yield metrics.TRAIT_SHARE, ((trait.name, value),)


def _never_varies(metric: Metric, by: Mapping[str, Any], tally: Tally, ledger: Ledger) -> bool:
    for trait in ledger.of("game", "trait") if metric == metrics.WIN_SHARE else ():
        if trait.name in by:
            games = tally.sums[metrics.TRAIT_SHARE, ((trait.name, by[trait.name]),)].y
            return games >= metrics.finished_games(tally).x
    return False


def _label(results: Results, finding: Finding, parts: list[str]) -> str | None:
    if len(parts) == 1 and finding.metric == metrics.TRAIT_SHARE.name:
        return f"{metrics.TRAIT_SHARE.words} {'with ' * (ENDING not in finding.by)}{parts[0]}"
    return None


def _slice_words(results: Results, by: Mapping[str, int | str], key: str) -> str | None:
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
        if blocks := list(_game_trait(results, trait)):
            yield Section(trait.label, blocks)


def _how_settled(results: Results, trait: Column) -> str:
    return f"{trait.label} {_SETTLED[results.variant.traits.get(trait.name, 'rules')]}."


def _player_trait(results: Results, trait: Column) -> Iterator[Block]:
    shares = partial(trait_shares, results, trait)
    if trait.outcome:
        yield Paragraph(f"This comes out of play, so it gets no verdict. {CORRELATION}")
    else:
        caution = " Where seats or choices decide it, their effect is mixed in."
        dealt = results.variant.traits.get(trait.name) == "dealt"
        yield Paragraph(_how_settled(results, trait) + caution * (not dealt))
        for players in results.counts:
            if rows := shares(players):
                yield Paragraph(results.with_count(players, evenness("they", rows)))
    caption = f"Win share by {phrases.lower_first(trait.label)}, with 95% intervals."
    yield from win_shares(results, caption, shares)
    yield replace(trait_table(results, trait), folded=True)


def _game_trait(results: Results, trait: Column) -> Iterator[Block]:
    """Every seat shares a trait of the game, so the question is whether it favours one."""
    rows: list[list[str]] = []
    for players in results.counts:
        shares = partial(results.named, metrics.WIN_SHARE, players, trait.name, trait.values)
        by_seat = {f"Seat {seat}": shares(seat=seat) for seat in range(1, players + 1)}
        if not any(by_seat.values()):
            continue
        if not rows:
            yield Paragraph(_how_settled(results, trait))
        even = dict.fromkeys(by_seat, 1 / players)
        yield Figure(
            f"Each seat's win share by {phrases.lower_first(trait.label)}, with "
            f"{results.count_name(players)}.",
            figures.intervals(by_seat, "Win share", shares=True, even=even),
            _uneven([one for named in by_seat.values() for _, one in named]),
        )
        rows += [
            [str(players), name, seat, phrases.share(one), phrases.verdict(one), f"{one.games:,}"]
            for seat, named in by_seat.items()
            for name, one in named
        ]
    if rows:
        header = ["Players", trait.label, "Seat", "Win share", "Verdict", "Games"]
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
    slices=lambda ledger: {one.name: one.values for one in ledger.columns if one.kind == "trait"},
    zeros=_endings,
    is_noise=_never_varies,
    name=column_name,
    label=_label,
    slice_words=_slice_words,
    position=20,
    sections=_sections,
)
