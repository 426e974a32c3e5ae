"""Tracks: where each seat stands in each round, and who leads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis import metrics
from simkit.analysis.estimate import Kind
from simkit.analysis.expressions import Source
from simkit.analysis.finished import Finished, numbered
from simkit.analysis.selection import Focus
from simkit.analysis.tally import WIN_UNIT, Metric, Tally
from simkit.analysis.winning import with_result
from simkit.report import blocks, figure_titles, figures, phrases
from simkit.report.document import Block, Curves, Figure, Paragraph, Section, Table, TrackRow
from simkit.report.results import Results
from simkit.schema.entry_kinds import ChannelKind, Columns, Marked, Shape
from simkit.schema.errors import WorkFailed
from simkit.schema.findings import Finding
from simkit.schema.ledger import Entry, Landmark, Ledger
from simkit.schema.manifest import Part
from simkit.schema.sides import Sides

from .logged import Logged, as_words, nested_words, rows_at

LEAD_CHANGES = Metric(
    "lead_changes", Kind.COUNT, "Changes of the sole leader in a game", words="lead changes"
)
HALFWAY_LEADER_WINS = Metric(
    "halfway_leader_wins",
    Kind.SHARE,
    "Win share of whoever leads at halfway",
    WIN_UNIT**2,
    words="the halfway leader's win share",
    headline=True,
)
TRACK_MEAN = Metric("track_mean", Kind.MEAN, "Position on a track, by round", words="mean")
ZONE_SHARE = Metric(
    "zone_share", Kind.SHARE, "Share of players in each part of a track", words="share of players"
)
WINS_WHEN_AT = Metric(
    "wins_when_at",
    Kind.SHARE,
    "Win share by position or rank on a track (correlation)",
    WIN_UNIT,
    words="win share (correlation)",
)

_VERBS: dict[int | str, str] = {"won": "win", "lost": "lose"}
_ROUNDS_IN_SQL = range(1, 201)
_RARE_ROUND = 0.01
_FEWEST_GAMES = 30


@dataclass(frozen=True)
class Track(Entry):
    """A number sampled for each seat in each round."""

    name: str
    label: str
    round: str
    """The game's own word for a round."""
    shows_lead: bool = False
    zones: dict[str, str] = field(default_factory=dict)
    """The stretches of the track that the rules treat differently."""
    by: str | None = None
    """The trait of the game on which the landmarks and zones depend."""
    landmarks: tuple[Landmark, ...] = ()
    rewards: tuple[str, ...] = ()
    """The players' columns that count what the track gave."""

    @property
    def outline(self) -> object:
        return self.name, *self.zones

    def within(self, columns: Collection[str | None]) -> Self:
        return self if self.by in columns else replace(self, by=None)


def _declare(field: Marked) -> Track:
    mark, zones = field.mark, field.named(field.mark.zones) if field.mark.zones else {}
    landmarks = tuple(mark.landmarks(field.data))
    if not all(isinstance(one, Landmark) for one in landmarks):
        raise TypeError(f"the landmarks of the track {field.name} must each be a Landmark")
    return Track(
        field.name, mark.label, mark.round, mark.shows_lead, zones, mark.by, landmarks, mark.rewards
    )


def _rows(logged: Logged) -> Columns:
    tracks, players = logged.ledger.all(Track), logged.sides.players
    log = _in_rounds(logged.of(tracks)[1], players)
    zones: dict[str, list[Any]] = {one.name: [*one.zones] or [None] for one in tracks}
    directions = np.array([logged.sides.direction if one.shows_lead else 1 for one in tracks], int)
    values = (log["amount"] * directions[log["channel"]]).reshape(-1, players)
    ahead = sum(values[:, [seat]] > values for seat in range(players))
    return {
        "game": log["game"],
        "seat": log["seat"] + 1,
        "track": as_words([one.name for one in tracks], log["channel"]),
        "round": log["subject"],
        "value": log["amount"],
        "rank": np.where(log["rank"] > 0, log["rank"], 1 + np.ravel(ahead)),
        "zone": nested_words(zones, log["channel"], log["zone"], "zone"),
    }


def _in_rounds(samples: NDArray[Any], players: int) -> NDArray[Any]:
    """Ordered by game, track, round and seat."""
    game, track = samples["game"].astype(np.int64), samples["channel"].astype(np.int64)
    keys = game << 32 | track << 24 | samples["subject"].astype(np.int64) << 8 | samples["seat"]
    ordered = rows_at(samples, np.argsort(keys, kind="stable"))
    if len(ordered) % players or (ordered["seat"].reshape(-1, players) != range(players)).any():
        raise WorkFailed("The game must sample a track once for every seat in each round.")
    return ordered


def rounds_at(logged: Logged, places: NDArray[Any]) -> NDArray[Any]:
    """Each entry's round: that of its game's next sample of the main track, or of its last."""
    log = logged.entries
    tracks = [one for one in logged.ledger.all(Track) if one.name in logged.numbers]
    main = next((one.name for one in sorted(tracks, key=lambda one: not one.shows_lead)), "")
    is_sample = log["channel"] == logged.numbers.get(main, -1)
    samples = np.flatnonzero(is_sample)
    if not len(samples):
        return np.ones(len(places), np.int32)
    games, own = log["game"][samples], log["game"][places]
    following = np.minimum(is_sample.cumsum(dtype=np.int32)[places], len(samples) - 1)
    nearest = np.maximum(following - (games[following] > own), 0)
    return np.where(games[nearest] == own, log["subject"][samples][nearest], 1)


def _sql(ledger: Ledger) -> dict[str, Source]:
    return {
        f"{track.name}{ending}_{number}": Source(
            "tracks", {"track": track.name, "round": number}, summary
        )
        for track in ledger.all(Track)
        for ending, summary in (("", pl.first("value")), ("_rank", pl.first("rank")))
        for number in _ROUNDS_IN_SQL
    }


def _tally(tally: Tally, finished: Finished, focus: Focus, _part: Part) -> None:
    tracks = focus.manifest.ledger.all(Track)
    names = (track.name for track in tracks)
    samples = finished.rows("tracks").with_columns(numbered("track", names))
    samples = samples.with_columns(finished.of_player(samples, "win"))
    samples = with_result(samples, samples["win"])
    for track in tracks:
        rows, within = samples.filter(track=track.name), (("track", track.name),)
        tally.add_means(rows, {TRACK_MEAN: "value"}, ["round"], within)
        if finished.sides.has_wins:
            tally.add_means(rows, {TRACK_MEAN: "value"}, ["round", "result"], within)
        if finished.sides.has_rivals:
            wins = {WINS_WHEN_AT: "win"}
            tally.add_means(finished.contested(rows), wins, ["round", "rank"], within)
        if track.landmarks or track.zones:
            _tally_spaces(tally, rows, finished, track)
        if track.shows_lead and len(rows) and finished.sides.has_rivals:
            _tally_leads(tally, rows, finished)


def _tally_spaces(tally: Tally, rows: pl.DataFrame, finished: Finished, track: Track) -> None:
    within, slices = (("track", track.name),), [["round"]]
    if finished.sides.has_wins:
        tally.add_means(finished.contested(rows), {WINS_WHEN_AT: "win"}, ["round", "value"], within)
    if track.by:
        rows = rows.with_columns(finished.of_game(rows, track.by))
        slices.append(["round", track.by])
    for by in slices:
        tally.add_histogram("track", rows, "value", by, within)
        for zone in track.zones:
            reached = {ZONE_SHARE: rows["zone"] == zone}
            tally.add_means(rows, reached, by, (*within, ("zone", zone)))


def _tally_leads(tally: Tally, rows: pl.DataFrame, finished: Finished) -> None:
    """The lead changes when a side leads alone after another did. Level leaders split a share.

    The rows run through a game's rounds in order, and through the seats in each round.
    """
    seats, sides = finished.seats, finished.sides
    leading = (rows["rank"] == 1).to_numpy().reshape(-1, seats)
    if sides.has_teams:
        totals = sides.direction * finished.by_side(rows["value"])
        leading = totals == totals.max(axis=1, keepdims=True)
    game, leaders = rows["game"].to_numpy()[::seats], leading.sum(axis=1)
    games, starts, rounds = np.unique(game, return_index=True, return_counts=True)

    alone = leaders == 1
    leader, its_game = leading[alone].argmax(axis=1), game[alone]
    changed = (leader[1:] != leader[:-1]) & (its_game[1:] == its_game[:-1])
    changes = np.bincount(games.searchsorted(its_game[1:][changed]), minlength=len(games))

    halfway = starts + (rounds - 1) // 2
    wins = rows["win"].to_numpy().reshape(-1, seats)[halfway][:, sides.firsts]
    wins = (wins * leading[halfway]).sum(axis=1)
    each = rows.select(pl.col("game", "deal").gather(starts * seats)).with_columns(
        changes=changes, halfway=wins * WIN_UNIT // leaders[halfway]
    )
    tally.add_means(each, {LEAD_CHANGES: "changes"})
    tally.add_means(finished.decided(each), {HALFWAY_LEADER_WINS: "halfway"})
    tally.add_histogram("lead_changes", each, "changes")


def _shapes(ledger: Ledger, sides: Sides) -> dict[Metric, list[Shape]]:
    tracks, rounds = ledger.all(Track), ("track", "round")
    leads: list[Shape] = [()] * any(one.shows_lead and sides.has_rivals for one in tracks)
    places = ["rank"] * sides.has_rivals + ["value"] * sides.has_wins
    return {
        **dict.fromkeys((LEAD_CHANGES, HALFWAY_LEADER_WINS), leads),
        TRACK_MEAN: [rounds, *[(*rounds, "result")] * sides.has_wins],
        WINS_WHEN_AT: [(*rounds, key) for key in places],
        ZONE_SHARE: [(*rounds, "zone"), *((*rounds, "zone", one.by) for one in tracks if one.by)],
    }


def _slices(ledger: Ledger) -> dict[str, list[str]]:
    tracks = ledger.all(Track)
    zones = [zone for one in tracks for zone in one.zones]
    return {"track": [one.name for one in tracks], "zone": zones, "result": ["won", "lost"]}


def _is_rare(_metric: Metric, by: Mapping[str, Any], tally: Tally, _ledger: Ledger) -> bool:
    """A round that hardly any game reaches only adds noise."""
    if "round" not in by:
        return False
    reached = tally.sums[TRACK_MEAN, (("track", by["track"]), ("round", by["round"]))]
    return reached.deals < _RARE_ROUND * metrics.finished_games(tally).deals


def _label(_results: Results, finding: Finding, parts: list[str]) -> str | None:
    if finding.metric == WINS_WHEN_AT.name and finding.by.get("rank") == 1 and len(parts) == 3:
        return f"the win share of the {parts[0]} leader after {parts[1]} (correlation)"
    return None


def _slice_words(results: Results, by: Mapping[str, int | str], key: str) -> str | None:
    text = str(by[key])
    for track in results.ledger.all(Track):
        if track.name == by.get("track"):
            words = {"track": track.label, "round": f"{track.round} {text}", "result": text}
            return track.zones.get(text, text) if key == "zone" else words.get(key)
    return None


def _sections(results: Results) -> Iterator[Section]:
    yield from _lead(results)
    for track in results.ledger.all(Track):
        if any(_rounds(results, track, players) for players in results.counts):
            parts = (_spaces, _zones, _means, _wins, _rewards)
            yield Section(track.label, [block for part in parts for block in part(results, track)])


def _rounds(results: Results, track: Track, players: int) -> list[int]:
    found = results.find(TRACK_MEAN, players, "round", track=track.name)
    return [int(one.by["round"]) for one in found]


def _curves(found: Iterable[Finding], across: str, name: Callable[[Finding], str]) -> Curves:
    lines = defaultdict(list)
    for finding in found:
        if finding.games >= _FEWEST_GAMES:
            lines[name(finding)].append((int(finding.by[across]), finding))
    return {key: sorted(points, key=lambda point: point[0]) for key, points in lines.items()}


def _means(results: Results, track: Track) -> Iterator[Block]:
    def lines(players: int) -> Curves:
        if not results.sides(players).has_wins:
            found = results.find(TRACK_MEAN, players, "round", track=track.name)
            return _curves(found, "round", lambda _one: "all games")
        found = results.find(TRACK_MEAN, players, "round", "result", track=track.name)
        found.sort(key=lambda one: one.by["result"] != "won")
        return _curves(found, "round", lambda one: f"went on to {_VERBS[one.by['result']]}")

    if found := blocks.panels(results, lines):
        yield Figure(
            f"The mean after each {track.round}, in the games that got that far, with 95% bands.",
            figures.curves(found, track.round.capitalize(), track.label),
            figure_titles.of_each(found, lambda own: figure_titles.midway(own, track.round, False)),
        )


def _wins(results: Results, track: Track) -> Iterator[Block]:
    def by_rank(players: int) -> Curves:
        found = results.find(WINS_WHEN_AT, players, "round", "rank", track=track.name)
        return _curves(found, "round", lambda one: f"rank {one.by['rank']}")

    def by_space(players: int) -> Curves:
        found = results.find(WINS_WHEN_AT, players, "round", "value", track=track.name)
        return _curves(found, "value", lambda one: f"{track.round} {one.by['round']}")

    def of_ranks(lines: Curves) -> str:
        return figure_titles.midway(dict(sorted(lines.items())), track.round, True)

    def of_spaces(lines: Curves) -> str:
        name, points = list(lines.items())[(len(lines) - 1) // 2]
        rows = [(f"position {space}", one) for space, one in points]
        return f"in {name}, {figure_titles.ends(rows, True)}"

    unit, even = track.round, blocks.even_shares(results)
    for lines, across, what, title in (
        (by_rank, unit.capitalize(), f"rank on this track after each {unit}", of_ranks),
        (by_space, track.label, f"position in each {unit}", of_spaces),
    ):
        if found := blocks.panels(results, lines):
            drawn = figures.curves(found, across, results.wins_name, shares=True, even=even)
            finding = figure_titles.of_each(found, title)
            yield Figure(f"{results.wins_name} by {what}. {blocks.CORRELATION}", drawn, finding)


def _cases(results: Results, track: Track) -> list[tuple[str, dict[str, str]]]:
    """The track's layouts: one for each value of the trait that it varies by."""
    for trait in results.traits("game"):
        if trait.name == track.by:
            named = trait.values.items()
            return [(f"{trait.label}: {name}", {trait.name: key}) for key, name in named]
    return [("", {})]


def _spaces(results: Results, track: Track) -> Iterator[Block]:
    unit = track.round.capitalize()
    for players in results.counts:
        strips = {}
        for title, case in _cases(results, track):
            rows = []
            for number in _rounds(results, track, players):
                landmarks = [
                    (mark.label, mark.space)
                    for mark in track.landmarks
                    if mark.round in (None, number) and mark.when in (None, *case.values())
                ]
                where = {"track": track.name, "round": number, **case}
                if markers := results.histogram("track", players, **where):
                    rows.append(TrackRow(f"{unit} {number}", markers, landmarks))
            if rows:
                strips[title] = rows
        if strips:
            yield Figure(
                f"Where markers stand in each {track.round}, with {results.count_name(players)}.",
                figures.track_spaces(strips, track.label),
                _medians([row for rows in strips.values() for row in rows]),
            )


def _medians(rows: Sequence[TrackRow]) -> str:
    markers: dict[str, Counter[int]] = defaultdict(Counter)
    for row in rows:
        markers[row.label.lower()] += row.markers
    ends = dict.fromkeys([next(iter(markers)), list(markers)[-1]])
    said = (f"{figure_titles.quantile(markers[name], 0.5)} in {name}" for name in ends)
    return f"The median marker is on {phrases.listed(said)}."


def _zones(results: Results, track: Track) -> Iterator[Block]:
    if not track.zones:
        return
    yield Paragraph("How often each part of the track is reached, as a share of players.")
    for players in results.counts:
        rows = []
        for title, case in [("All games", {}), *(_cases(results, track) if track.by else [])]:
            for number in _rounds(results, track, players):
                where = {"track": track.name, "round": number, **case}
                found = [results.one(ZONE_SHARE, players, zone=z, **where) for z in track.zones]
                if any(found):
                    rows.append([title, str(number), *map(phrases.share, found)])
        header = ["", track.round.capitalize(), *track.zones.values()]
        folded = players != results.counts[-1]
        yield Table(f"With {results.count_name(players)}", header, rows, folded, text_columns=2)


def _rewards(results: Results, track: Track) -> Iterator[Block]:
    columns = {
        column.name: column
        for name in track.rewards
        for column in results.ledger.columns
        if column.name == name or column.name.startswith(f"{name}_")
    }
    rewards = blocks.column_rows(columns.values())
    if found := blocks.panels(results, lambda players: blocks.labelled(results, players, rewards)):
        yield from blocks.bars(found, "What the track gave in a game.", "Mean for each player")
        yield blocks.by_count(results, "What the track gave each player", rewards, folded=True)


def _lead(results: Results) -> Iterator[Section]:
    track = next((track for track in results.ledger.all(Track) if track.shows_lead), None)
    leader = partial(blocks.labelled, results, rows=[("Halfway leader", HALFWAY_LEADER_WINS)])
    if not (track and blocks.panels(results, leader)):
        return
    rows = [("Lead changes", LEAD_CHANGES), ("Halfway leader wins", HALFWAY_LEADER_WINS)]
    lowest = ", where the lowest leads" * results.manifest.game.contest.lowest_wins
    has_teams = any(results.sides(players).has_teams for players in results.counts)
    shown: list[Block] = [
        Paragraph(
            f'The lead is read from "{track.label}" after each {track.round}{lowest}. It changes '
            f"when one {'side' if has_teams else 'seat'} leads alone after another did."
            + " A team has the total of its members."
            * has_teams
        ),
        *blocks.histogram(
            results, "lead_changes", "How often the lead changes hands.", "Lead changes"
        ),
        *blocks.win_shares(results, "How often whoever leads at halfway goes on to win.", leader),
        blocks.by_count(results, "The lead", rows),
    ]
    yield Section("The lead", shown)


KIND = ChannelKind(
    key="tracks",
    mark="Track",
    declared=Track,
    declare=_declare,
    table="tracks",
    columns={"seat": pl.Int32, "track": pl.String}
    | dict.fromkeys(("round", "value", "rank"), pl.Int32)
    | {"zone": pl.String},
    rows=_rows,
    sql=_sql,
    metrics=(LEAD_CHANGES, HALFWAY_LEADER_WINS, TRACK_MEAN, ZONE_SHARE, WINS_WHEN_AT),
    tally=_tally,
    shapes=_shapes,
    slices=_slices,
    is_noise=_is_rare,
    label=_label,
    slice_words=_slice_words,
    position=70,
    sections=_sections,
)
