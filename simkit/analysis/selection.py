"""Which findings a study is about, and whether those that it names can exist."""

import math
from collections.abc import Collection, Mapping
from functools import cached_property

from simkit.schema.errors import BadInput, unknown
from simkit.schema.ledger import NO_HOLDER, Column, Ledger
from simkit.schema.manifest import Manifest
from simkit.schema.options import SHARES
from simkit.schema.selectors import Bounds, Selector

from . import metrics
from .estimate import Kind
from .slicing import Slicing
from .tally import Metric

By = Mapping[str, int | str]
Shape = tuple[str, ...]

FAIR_SEATS, FAIR = "fair-seats", "fair:"

_HEADLINES = (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.HALFWAY_LEADER_WINS)
_GATED = (metrics.TURNS, metrics.SCORE, metrics.MARGIN, metrics.CAPPED)
_OF_ITEMS = (metrics.ITEM_RATE, metrics.ITEM_TURN, metrics.ITEM_AMOUNT, metrics.WINS_WHEN_TAKEN)
_OF_TRACKS = (metrics.TRACK_MEAN, metrics.ZONE_SHARE, metrics.WINS_WHEN_AT)
_OF_LEADS = (metrics.LEAD_CHANGES, metrics.HALFWAY_LEADER_WINS)
_DETAILED = {one.name for one in (*_OF_ITEMS, *_OF_TRACKS, *_OF_LEADS, metrics.PICK_RATE)}
_OF_STUDIES = (metrics.OUTRANKS, metrics.RATING, metrics.WORTH, metrics.WORTH_POINTS)
_OF_PAIRS = (metrics.SYNERGY, metrics.SYNERGY_POINTS)


def needs_detail(selector: Selector) -> bool:
    """Whether it comes from the item or track tables."""
    return selector.metric in _DETAILED or "holder" in selector.slices


def parse_goal(text: str, players: int, tolerance: float) -> Bounds:
    """`tolerance` is a share."""
    if text == FAIR_SEATS or text.startswith(FAIR):
        key = "seat" if text == FAIR_SEATS else text.removeprefix(FAIR).strip()
        even = 1 / players
        return Bounds(Selector(SHARES, ((key, ""),)), even - tolerance, even + tolerance)
    if "=" not in text:
        raise unknown("goal", text, [FAIR_SEATS, f"{FAIR}TRAIT", "METRIC=LOW..HIGH"])
    return Bounds.parse(text)


class Focus:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest, ledger, question = manifest, manifest.ledger, manifest.question
        starts = [one for one in ledger.of("player", "trait") if not one.outcome]
        self.starts = [one.name for one in starts if not _only_repeats(one, manifest)]
        self._endings = [one.name for one in ledger.of("game", "trait") if one.outcome]
        ranges = [parse_goal(text, 2, 0.5).selector for text in question.goal + question.limits]
        self.watched = [*map(Selector.parse, question.watch), *ranges]
        self.named = [*self.watched, *map(Selector.parse, question.until)]

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        ledger = self._manifest.ledger
        own = Slicing(self._manifest.question, ledger).own
        return {one.name: one for one in (*metrics.all_metrics(ledger), *own)}

    def is_fairness(self, metric: str, by: By) -> bool:
        """A win share by seat, bot or start position."""
        keys = by.keys() - {"players"}
        return metric == SHARES and len(keys) == 1 and keys <= {"seat", "bot", *self.starts}

    def is_watched(self, metric: str, by: By) -> bool:
        own = metric in self._manifest.question.metrics and by.keys() <= {"players"}
        return own or any(one.selects(metric, by) for one in self.watched)

    def is_headline(self, metric: str, by: By) -> bool:
        whole = by.keys() <= {"players"} and any(metric == one.name for one in _HEADLINES)
        return whole or self.is_fairness(metric, by) or self.is_watched(metric, by)

    def is_gated(self, metric: str, by: By) -> bool:
        """Whether a baseline keeps it."""
        watch = self._manifest.question.watch
        usual = by.keys() <= {"players"} and any(metric == one.name for one in _GATED)
        own = metric in self._manifest.question.metrics and by.keys() <= {"players"}
        if watch:
            return own or any(one.selects(metric, by) for one in self.watched[: len(watch)])
        return own or usual or self.is_fairness(metric, by)

    def is_main(self, metric: str, by: By) -> bool:
        """The headlines, and every finding about the game as a whole."""
        keys = by.keys() - {"players"}
        return (
            not keys
            or self.is_fairness(metric, by)
            or (metric == metrics.SCORE.name and keys == {"bot"})
            or (metric == metrics.TRAIT_SHARE.name and keys <= set(self._endings))
            or any(one.selects(metric, by) for one in self.named)
        )

    def require_metrics(self, tolerances: Collection[str]) -> None:
        for name in tolerances:
            if name not in self.metrics:
                raise BadInput(f"--tolerance: {unknown('metric', name, self.metrics)}")

    def require_sense(self) -> None:
        """Refuse a study that names a finding which its games cannot give."""
        question = self._manifest.question
        if self._manifest.baseline:  # A check reports a finding that has vanished.
            return
        self.require_metrics(self._manifest.tolerances)
        for option, texts in (("--watch", question.watch), ("--until", question.until)):
            for text in texts:
                self._require(Selector.parse(text), f"{option} {text}")
        for option, ranges in (("--goal", question.goal), ("--limits", question.limits)):
            for text in ranges:
                bounds = parse_goal(text, 2, 0.5)
                self._require(bounds.selector, f"{option} {text}")
                ends = [end for end in (bounds.low, bounds.high) if math.isfinite(end)]
                if self.metrics[bounds.selector.metric].kind is Kind.SHARE and max(ends) > 1:
                    raise BadInput(f"{option} {text}: write a share like 30% or 0.3.")

    def _require(self, selector: Selector, place: str) -> None:
        manifest = self._manifest
        try:
            if selector.metric not in self.metrics:
                raise unknown("metric", selector.metric, self.metrics)
            shapes = _shapes(self.metrics[selector.metric], manifest)
            if selector.slices not in map(frozenset, shapes):
                forms = [f"{selector.metric}[{','.join(one)}]".removesuffix("[]") for one in shapes]
                raise BadInput(f"this study has {' or '.join(forms) or 'no such finding'}.")
            for key, value in selector.by:
                known = _values(key, manifest)
                if value and not (value in known if known else value.lstrip("-").isdecimal()):
                    raise unknown(key, value, known or ["a whole number"])
            if needs_detail(selector) and manifest.record != "full":
                raise BadInput("it needs --record full.")
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from None


def _only_repeats(trait: Column, manifest: Manifest) -> bool:
    modes = {one.traits.get(trait.name, "rules") for one in manifest.variants}
    return bool(trait.follows) and modes == {"rules"}


def _shapes(metric: Metric, manifest: Manifest) -> list[Shape]:
    """The keys by which a metric's findings are sliced."""
    ledger = manifest.ledger
    mixed = all(len(set(part.seatings[0])) > 1 for part in manifest.parts)
    bots: list[Shape] = [("bot",)] * mixed
    players = [("seat",), *bots, *((one.name,) for one in ledger.of("player", "trait"))]
    games = ledger.of("game", "trait")
    rounds = ("track", "round")
    varying = [one.by for one in ledger.tracks if one.by]
    shapes: dict[Metric, list[Shape]] = {
        metrics.WIN_SHARE: [*players, *((one.name, "seat") for one in games if not one.outcome)],
        metrics.SCORE: [(), *players],
        metrics.RANK: players,
        metrics.GAVE_WAY: [("bot",)],
        metrics.TRAIT_SHARE: [
            *((one.name,) for one in games),
            *[("event", "item", "holder")] * bool(ledger.maps),
        ],
        metrics.TRACK_MEAN: [rounds, (*rounds, "result")],
        metrics.WINS_WHEN_AT: [(*rounds, "rank"), (*rounds, "value")],
        metrics.ZONE_SHARE: [(*rounds, "zone"), *((*rounds, "zone", by) for by in varying)],
        metrics.PICK_RATE: [("group", "item")],
        **{one: [("event", "item")] for one in _OF_ITEMS},
        **{one: [()] * any(track.shows_lead for track in ledger.tracks) for one in _OF_LEADS},
        **{one: [] for one in (*_OF_STUDIES, *_OF_PAIRS)},
    }
    of_players = any(one.name == metric.name and one.scope == "player" for one in ledger.columns)
    return shapes.get(metric, [(), *bots * of_players])


def _values(key: str, manifest: Manifest) -> Collection[str]:
    """What a slice can be. Nothing stands for any whole number."""
    ledger: Ledger = manifest.ledger
    counts = sorted({part.players for part in manifest.parts})
    known: dict[str, Collection[str]] = {
        "players": [str(count) for count in counts],
        "seat": [str(seat + 1) for seat in range(counts[-1])],
        "bot": manifest.bots,
        "event": [one.name for one in ledger.events],
        "group": [one.group for one in ledger.events],
        "item": [item for one in ledger.events for item in one.items],
        "track": [one.name for one in ledger.tracks],
        "zone": [zone for one in ledger.tracks for zone in one.zones],
        "holder": [
            NO_HOLDER,
            *"123456",
            *(value for one in ledger.columns for value in one.values),
        ],
        "result": ["won", "lost"],
        **{one.name: one.values for one in ledger.columns if one.kind == "trait"},
    }
    return known.get(key, ())
