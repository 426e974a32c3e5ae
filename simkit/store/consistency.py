"""What must hold in a manifest beyond the types of its values."""

from collections.abc import Iterator
from itertools import pairwise

from simkit.schema.entry_kinds import column_kinds
from simkit.schema.manifest import Manifest
from simkit.schema.parsers import MAX_GAMES, MAX_SEED, MAX_TOLERANCE, MIN_TOLERANCE, SHARES
from simkit.schema.question import MOST_TRAININGS

_MOST_LOOKS = 10**9


def inconsistencies(manifest: Manifest) -> Iterator[str]:
    """Each check may rely on those before it, so only the first is to be taken."""
    for name, value, low, high in _numbers(manifest):
        if not low <= value <= high:
            yield f"{name} must be from {low} to {high:,}, not {value}"
    if not 0 < manifest.tolerances.get(SHARES, 0) < 100:
        yield "it has no tolerance for shares"
    if not all(MIN_TOLERANCE <= one < MAX_TOLERANCE for one in manifest.tolerances.values()):
        yield f"a tolerance must be at least {MIN_TOLERANCE} and below {MAX_TOLERANCE:,}"
    if any(column.kind not in column_kinds() for column in manifest.ledger.columns):
        yield "a column is of a kind that this simkit does not have"
    yield from manifest.game.contest.faults()
    places = {name: place for place, name in enumerate(manifest.bots)}
    for name, bot in manifest.bots.items():
        if bot.weights_of and places.get(bot.weights_of, places[name]) >= places[name]:
            yield f"{name} has the weights of no earlier bot"
    yield from _of_chunks(manifest)
    yield from _of_parts(manifest)
    yield from _of_variants(manifest)


def _numbers(manifest: Manifest) -> Iterator[tuple[str, float, int, int]]:
    yield "seed", manifest.seed, 0, MAX_SEED
    yield "games", manifest.games, 1, MAX_GAMES
    yield "round_games", manifest.round_games, 0, MAX_GAMES
    yield "looks", manifest.looks, 1, _MOST_LOOKS
    for part in manifest.parts:
        yield "a part's deals", part.deals, 0, MAX_GAMES
    for chunk in manifest.chunks:
        yield "a chunk's first_deal", chunk.first_deal, 0, MAX_GAMES
        yield "a chunk's deals", chunk.deals, 1, MAX_GAMES
    for variant in manifest.variants:
        yield "a variant's distance", variant.distance, 0, MAX_SEED
        yield "a variant's relearns", variant.relearns, 0, MAX_GAMES
    for bot in manifest.bots.values():
        yield from (("beats_greedy", share, 0, 1) for share in bot.beats_greedy.values())


def _of_chunks(manifest: Manifest) -> Iterator[str]:
    for chunk in manifest.chunks:
        if not 0 <= chunk.part < len(manifest.parts):
            yield "a chunk belongs to no part"
        if chunk.files.keys() != set(manifest.tables_of(manifest.parts[chunk.part])):
            yield "a chunk lacks one of its tables"
    for chunks in manifest.chunks_by_part().values():
        if any(one.span.stop > following.first_deal for one, following in pairwise(chunks)):
            yield "two chunks hold the same deals"


def _of_parts(manifest: Manifest) -> Iterator[str]:
    variants = {variant.name for variant in manifest.variants}
    if not manifest.parts:
        yield "it has no parts"
    if not manifest.question.players:
        yield "its question has no player counts"
    for part in manifest.parts:
        seated = {bot for seating in part.seatings for bot in seating}
        if part.variant not in variants or not seated or not seated <= manifest.bots.keys():
            yield "a part names a variant or bot that the run does not have"
        if part.players < 1 or {len(seating) for seating in part.seatings} != {part.players}:
            yield "a part's seatings do not fit its players"
        if part.trainings < 1 or MOST_TRAININGS % part.trainings:
            yield "a part has a number of trainings that no run has"


def _of_variants(manifest: Manifest) -> Iterator[str]:
    names, keys = {one.name for one in manifest.variants}, {one.key for one in manifest.data}
    if names != {part.variant for part in manifest.parts}:
        yield "a variant has no part"
    for variant in manifest.variants:
        if not variant.bots or not {*variant.bots} <= manifest.bots.keys():
            yield "a variant names a bot that the run does not have"
        if variant.against is not None and variant.against not in names:
            yield "a variant is compared with one that the run does not have"
        if {*variant.keys} - keys - {one.key for one in variant.values}:
            yield "a variant has a key with no value"
