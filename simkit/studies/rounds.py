"""What a study plays next.

Each decision waits for a whole round and reads only the manifest and the tallies. So it does not
depend on the workers, and a resumed study decides as an unbroken one would.
"""

from collections.abc import Collection
from dataclasses import replace

from simkit.analysis.drift import CHECK_LOOKS, Gate
from simkit.analysis.precision import precisions
from simkit.schema.errors import BadInput
from simkit.schema.manifest import FRESH, Manifest, Variant, repeat_name

from .race import FINALISTS, Standings, schedule
from .tallying import Tallies

_FIRST_LOOK = 1000
_GROWTH = 1.5
_FIRST_CHECK = 200


def first_round(manifest: Manifest) -> Manifest:
    looks = _looks(manifest)
    manifest = replace(manifest, looks=len(looks))
    if manifest.kind != "balance":
        return _playing(manifest, _measured(manifest), looks[0], len(looks) > 1)
    waiting = _playing(manifest, _measured(manifest), 0)
    return _playing(waiting, _candidates(manifest), _race(manifest)[0][1])


def next_round(tallies: Tallies) -> Manifest:
    """To be called when every game that is planned has been played."""
    manifest = tallies.manifest
    if _is_searching(manifest):
        return _search_on(tallies)
    looks = _looks(manifest)
    later = [games for games in looks if games > manifest.round_games]
    if not later or (manifest.round_games in looks and _is_settled(tallies)):
        return replace(manifest, more_rounds=False)
    return _playing(manifest, _measured(manifest), later[0])


def extended(manifest: Manifest, games: int) -> Manifest:
    if games < manifest.games:
        raise BadInput(f"--games {games:,} is fewer than the {manifest.games:,} that the run has.")
    manifest = replace(manifest, games=games)
    if manifest.kind == "check":
        raise BadInput("A check cannot be extended. Run it again, with more --games.")
    manifest = replace(manifest, looks=len(_looks(manifest)))
    if manifest.question.until or _is_searching(manifest):
        return replace(manifest, more_rounds=True)
    return _playing(manifest, _measured(manifest), games, more=False)


def most_games(manifest: Manifest) -> list[float]:
    """For each part of a new study, the games that it plays at most, or its share of them."""
    if manifest.kind != "balance":
        return [part.with_games(manifest.games).games for part in manifest.parts]
    race, candidates = _race(manifest), _candidates(manifest)
    before = [0, *(games for _, games in race)]
    searched = sum(field * (games - had) for (field, games), had in zip(race, before, strict=False))
    measured = manifest.games * (1 + min(FINALISTS, len(candidates)))
    return [
        searched / len(candidates) if part.variant in candidates else measured
        for part in manifest.parts
    ]


def _looks(manifest: Manifest) -> list[int]:
    """The numbers of games at which it may stop. They are fixed before any is played."""
    if manifest.kind == "check":
        halved = (manifest.games >> step for step in reversed(range(1, CHECK_LOOKS)))
        return [*(games for games in halved if games >= _FIRST_CHECK), manifest.games]
    looks: list[int] = []
    while manifest.question.until and _FIRST_LOOK * _GROWTH ** len(looks) < manifest.games:
        looks.append(round(_FIRST_LOOK * _GROWTH ** len(looks)))
    return [*looks, manifest.games]


def _is_settled(tallies: Tallies) -> bool:
    analysis = tallies.analysis()
    if tallies.manifest.baseline and isinstance(analysis.answer, Gate):
        return analysis.answer.verdict(is_final=False) != "unclear"
    return all(one.is_reached for one in precisions(analysis))


def _playing(
    manifest: Manifest, variants: Collection[str], games: int, more: bool = True
) -> Manifest:
    parts = (
        part.with_games(games) if part.variant in variants else part for part in manifest.parts
    )
    return replace(manifest, parts=tuple(parts), round_games=games, more_rounds=more)


def _candidates(manifest: Manifest) -> set[str]:
    searched = manifest.variants if manifest.kind == "balance" else ()
    return {one.name for one in searched if one.deals == "run"}


def _measured(manifest: Manifest) -> set[str]:
    return {one.name for one in manifest.variants} - _candidates(manifest)


def _race(manifest: Manifest) -> list[tuple[int, int]]:
    return schedule(len(_candidates(manifest)), manifest.question.search_games)


def _is_searching(manifest: Manifest) -> bool:
    return manifest.kind == "balance" and not manifest.parts[0].deals


def _search_on(tallies: Tallies) -> Manifest:
    manifest, standings = tallies.manifest, Standings(tallies.manifest, tallies.parts)
    field = [one.variant for one in manifest.parts if one == one.with_games(manifest.round_games)]
    for count, games in _race(manifest):
        if games > manifest.round_games:
            return _playing(
                manifest, {one.name for one in standings.most_promising(field, count)}, games
            )
    for finalist in standings.finalists(field):
        manifest = _with_finalist(manifest, finalist)
    looks = _looks(manifest)
    return _playing(manifest, _measured(manifest), looks[0], len(looks) > 1)


def _with_finalist(manifest: Manifest, finalist: Variant) -> Manifest:
    """It joins the present rules on the fresh deals, with each bot that plays those."""
    variants, parts = list(manifest.variants), list(manifest.parts)
    for present in (one for one in manifest.variants if not one.point):
        name = repeat_name(finalist.name + FRESH, present.repeat)
        variants.append(
            replace(finalist, name=name, bots=present.bots, repeat=present.repeat, deals="fresh")
        )
        parts += [
            replace(one, variant=name) for one in manifest.parts if one.variant == present.name
        ]
    return replace(manifest, variants=tuple(variants), parts=tuple(parts))
