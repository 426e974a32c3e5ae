"""Secrets are marks on the state's fields. A seat's view is the state with its secrets blanked."""

from dataclasses import dataclass

__all__ = ["HIDDEN", "OWNER", "Secret"]


@dataclass(frozen=True)
class Secret:
    """Marks a field as unknown to every seat but those named here."""

    owner_knows: bool = False
    """The owner is the seat whose entry, in a list of `Seats`, holds the field."""
    shown_to: str | None = None
    """An Int8 beside the field, with bit n set when seat n has been shown it."""


class Replaced(Secret):
    """One of simkit's own, which its part of a redeal overwrites before any rule runs."""


HIDDEN = Secret()
OWNER = Secret(owner_knows=True)
