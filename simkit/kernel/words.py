"""Named constants that rules, data files and reports all spell the same way."""

from enum import IntEnum
from functools import cache

__all__ = ["Words"]


class Words(IntEnum):
    """A vocabulary. Members made with `auto()` count from 0, and are plain integers in rules."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @classmethod
    @cache
    def words(cls) -> tuple[str, ...]:
        """The members as data files write them, in order."""
        return tuple(member.word for member in cls)

    @property
    def word(self) -> str:
        return self.name.lower()
