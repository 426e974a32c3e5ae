"""Holds the bots that a run has stored to what its game allows, before any of them plays."""

from collections.abc import Sequence

from simkit.bots.catalog import bot_catalog
from simkit.registry.games import LoadedGame
from simkit.schema.errors import naming, unknown
from simkit.store.reader import StoredRun

from .match_spec import stored_data


def require_sound_bots(run: StoredRun, loaded: LoadedGame, positions: Sequence[int]) -> None:
    manifest = run.manifest
    variants = {one.name: one for one in manifest.variants}
    played = (variants[manifest.parts[position].variant] for position in positions)
    distinct = {(one.keys, one.bots, one.grants, repr(one.tuning)): one for one in played}
    for variant in distinct.values():
        catalog = bot_catalog(loaded, stored_data(loaded, manifest, variant))
        with naming(f"{run.folder} is damaged, or its game has changed"):
            for name in variant.bots:
                catalog.require_sound(run.bot(name).tuned(variant.tuning.get(name, {})))
            for item in {*variant.grants} - catalog.selectable.items.keys():
                raise unknown("item", item, catalog.selectable.items)
