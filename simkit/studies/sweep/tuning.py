"""`--vary BOT:OPTION`: which of the table's bots it means, and what their options become."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePath

from simkit.bots.catalog import BotCatalog, split_options
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput
from simkit.schema.manifest import TUNED
from simkit.studies.options import bot_option
from simkit.studies.study import VariantRequest


class Tuner:
    def __init__(self, catalog: BotCatalog, bots: Sequence[str], cooperative: bool) -> None:
        self._catalog, self._bots = catalog, list(dict.fromkeys(bots))
        self._define = cache(catalog.define)
        self._is_alone = len(self._bots) == 1 and not cooperative

    def ends(self, change: Change) -> tuple[float, float]:
        """The option before and after the change."""
        name, option = self._meant(change)
        if option in ("forbid", "prefer"):
            raise BadInput(f"{option} is not a number. Try it with compare --changed-bots.")
        bot, value = self._define(name), change.value
        usual = bot.options.get(option, 0)
        if change.adds and type(value) in (int, float):
            value = f"{usual + value:.12g}"
        tuned = self._catalog.with_options(bot, {option: str(value)}, f"Bot {name}")
        return usual, tuned.options[option]

    def tuned(self, request: VariantRequest, changes: Iterable[Change]) -> VariantRequest:
        """Among rivals of one bot a single seat changes, since a change to all favours none."""
        is_alone, tuning = self._is_alone, dict[str, dict[str, float]]()
        for change in changes:
            name, option = self._meant(change)
            own = tuning.setdefault(name + TUNED * is_alone, {})
            if option in own:
                raise BadInput(f"--vary names {option} of {name} twice.")
            own[option] = self.ends(change)[1]
        if tuning and is_alone:
            request = replace(request, bots=(*tuning, *self._bots), lone=True)
        return replace(request, tuning=tuning)

    def _meant(self, change: Change) -> tuple[str, str]:
        """A bot is named as in --bots, or without its options, or by its file's name."""
        typed, option = bot_option(change.key) or ("", "")
        plain = {bot: split_options(bot)[0] for bot in self._bots}
        fitting = [bot for bot in plain if bot == typed] or [
            bot for bot, name in plain.items() if typed in (name, PurePath(name).stem)
        ]
        if len(fitting) > 1:
            raise BadInput(
                f"{typed} could be {' or '.join(fitting)}. In --bots, write the one that varies "
                f"as just {plain[fitting[0]]}."
            )
        if not fitting:
            raise BadInput(
                f"'{typed}' is not at the table, which has {', '.join(plain)}. Add it to --bots."
            )
        return fitting[0], option
