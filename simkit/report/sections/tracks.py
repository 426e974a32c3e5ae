"""Tracks over time, and for a track with marked spaces, where markers stand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from simkit.analysis import metrics
from simkit.report import figure_titles, figures, phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.results import Results
from simkit.schema.findings import Finding
from simkit.schema.ledger import Track

from .common import CORRELATION, bars, by_count, even_shares, labelled, panels

_FEWEST_GAMES = 30


def tracks(results: Results) -> Iterator[Section]:
    for track in results.ledger.tracks:
        if any(_rounds(results, track, players) for players in results.counts):
            parts = (_spaces, _zones, _means, _wins, _rewards)
            yield Section(track.label, [block for part in parts for block in part(results, track)])


def _rounds(results: Results, track: Track, players: int) -> list[int]:
    found = results.find(metrics.TRACK_MEAN, players, "round", track=track.name)
    return [int(one.by["round"]) for one in found]


def _curves(
    found: Iterable[Finding], across: str, name: Callable[[Finding], str]
) -> figures.Curves:
    lines = defaultdict(list)
    for finding in found:
        if finding.games >= _FEWEST_GAMES:
            lines[name(finding)].append((int(finding.by[across]), finding))
    return {key: sorted(points, key=lambda point: point[0]) for key, points in lines.items()}


def _means(results: Results, track: Track) -> Iterator[Block]:
    def lines(players: int) -> figures.Curves:
        found = results.find(metrics.TRACK_MEAN, players, "round", "result", track=track.name)
        found.sort(key=lambda one: one.by["result"] != "won")
        return _curves(found, "round", lambda one: f"went on to {_RESULTS[one.by['result']]}")

    if found := panels(results, lines):
        yield Figure(
            f"The mean after each {track.round}, in the games that got that far, with 95% bands.",
            figures.curves(found, track.round.capitalize(), track.label),
            figure_titles.of_last(found, lambda own: figure_titles.midway(own, track.round, False)),
        )


_RESULTS: dict[int | str, str] = {"won": "win", "lost": "lose"}


def _wins(results: Results, track: Track) -> Iterator[Block]:
    def by_rank(players: int) -> figures.Curves:
        found = results.find(metrics.WINS_WHEN_AT, players, "round", "rank", track=track.name)
        return _curves(found, "round", lambda one: f"rank {one.by['rank']}")

    def by_space(players: int) -> figures.Curves:
        found = results.find(metrics.WINS_WHEN_AT, players, "round", "value", track=track.name)
        return _curves(found, "value", lambda one: f"{track.round} {one.by['round']}")

    def of_ranks(lines: figures.Curves) -> str:
        return figure_titles.midway(dict(sorted(lines.items())), track.round, True)

    def of_spaces(lines: figures.Curves) -> str:
        name, points = list(lines.items())[(len(lines) - 1) // 2]
        rows = [(f"position {space}", one) for space, one in points]
        return f"in {name}, {figure_titles.ends(rows, True)}"

    for lines, across, what, title in (
        (
            by_rank,
            track.round.capitalize(),
            f"rank on this track after each {track.round}",
            of_ranks,
        ),
        (by_space, track.label, f"position in each {track.round}", of_spaces),
    ):
        if found := panels(results, lines):
            drawn = figures.curves(
                found, across, "Win share", shares=True, even=even_shares(results)
            )
            finding = figure_titles.of_last(found, title)
            yield Figure(f"Win share by {what}. {CORRELATION}", drawn, finding)


def _cases(results: Results, track: Track) -> list[tuple[str, dict[str, str]]]:
    """The track's layouts: one for each value of the trait that it varies by."""
    for trait in results.traits("game"):
        if trait.name == track.by:
            return [
                (f"{trait.label}: {name}", {trait.name: key}) for key, name in trait.values.items()
            ]
    return [("", {})]


def _spaces(results: Results, track: Track) -> Iterator[Block]:
    for players in results.counts:
        strips = {}
        for title, case in _cases(results, track):
            rows = [
                figures.TrackRow(
                    f"{track.round.capitalize()} {number}",
                    results.histogram("track", players, track=track.name, round=number, **case),
                    [
                        (mark.label, mark.space)
                        for mark in track.landmarks
                        if mark.round in (None, number) and mark.when in (None, *case.values())
                    ],
                )
                for number in _rounds(results, track, players)
            ]
            if filled := [row for row in rows if row.markers]:
                strips[title] = filled
        if strips:
            yield Figure(
                f"Where markers stand in each {track.round}, with {results.count_name(players)}.",
                figures.track_spaces(strips, track.label),
                _medians([row for rows in strips.values() for row in rows]),
            )


def _medians(rows: Sequence[figures.TrackRow]) -> str:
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
                found = [
                    results.one(metrics.ZONE_SHARE, players, zone=z, **where) for z in track.zones
                ]
                if any(found):
                    rows.append([title, str(number), *map(phrases.share, found)])
        header = ["", track.round.capitalize(), *track.zones.values()]
        folded = players != results.counts[-1]
        yield Table(f"With {results.count_name(players)}", header, rows, folded, text_columns=2)


def _rewards(results: Results, track: Track) -> Iterator[Block]:
    rewards = [
        (column.label, metrics.column_metric(column))
        for name in track.rewards
        for column in results.ledger.columns
        if column.name == name or column.name.startswith(f"{name}_")
    ]
    rewards = list(dict.fromkeys(rewards))
    if found := panels(results, lambda players: labelled(results, players, rewards)):
        yield from bars(found, "What the track gave in a game.", "Mean for each player")
        yield by_count(results, "What the track gave each player", rewards, folded=True)
