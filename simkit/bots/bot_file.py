"""A bot written as a TOML file: weights, a priority list, or changes to another bot."""

from typing import Any

from pydantic import BaseModel, ConfigDict, StrictFloat, TypeAdapter

from simkit.schema.documents import checked, require_format
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.syntax import require_plain_paths

BOT_FORMAT = 1


class BotFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int = BOT_FORMAT
    game: str | None = None
    about: str = ""
    based_on: str | None = None
    finish: StrictFloat | None = None
    win: StrictFloat | None = None
    mistakes: StrictFloat | None = None
    budget: StrictFloat | None = None
    forbid: str | list[str] | None = None
    prefer: str | list[str] | None = None
    weights: dict[str, Any] = {}
    priorities: Any = None
    numbers: dict[str, Any] = {}

    def options(self) -> dict[str, str]:
        """As they would be written after the bot's name."""
        names = ("finish", "win", "mistakes", "budget", "forbid", "prefer")
        given = self.model_dump(include=set(names), exclude_none=True)
        return {
            key: "+".join(one) if isinstance(one, list) else str(one) for key, one in given.items()
        }


_FILE = TypeAdapter(BotFile)


def parse_bot_file(document: dict[str, Any], place: str) -> BotFile:
    require_format(document, BOT_FORMAT, place)
    with naming(place):
        require_plain_paths("based_on", document.get("based_on"))
    for key in document.keys() - BotFile.model_fields.keys():
        raise BadInput(f"{place}: {unknown('key', key, BotFile.model_fields)}")
    file = checked(_FILE, document, place)
    for key in file.numbers.keys() & BotFile.model_fields.keys():
        raise BadInput(
            f"{place}: {key} is below [numbers], so TOML reads it as one of them. Move it above, "
            "or give the number another name."
        )
    return file
