"""What a scroll costs, which belongs to the row that it lies in (EZ-66)."""

from simkit.kernel import Data

from ..rules.vocabulary import ROW_BACKS


def costs(data: Data) -> dict[str, dict[str, int]]:
    """That of the lowest row to which its back is dealt."""
    rows, backs = [*data["scribe_rows"].values()], [back.word for back in ROW_BACKS]
    found = {}
    for name, scroll in data["scrolls"].items():
        row = rows[backs.index(scroll["back"])]
        found[f"scrolls.{name}"] = {
            one: row[one] for one in ("banners", "silver", "gold") if row[one]
        }
    return found
