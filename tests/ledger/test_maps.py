from typing import Annotated

import pytest

from simkit.data.ledger_layout import ledger_layout
from simkit.kernel import Channel, Data, Events, GameLedger, Map, Place
from simkit.ledger.events import Event

DATA = Data(towns={"north": {}, "south": {}}, cards={"ace": {}})
TOWNS = (Place("north", 0, 1, ("south",)), Place("south", 0, 0))


def declared(places=TOWNS, **options):
    class Ledger(GameLedger):
        held: Annotated[Channel, Events("Held", "towns"), Map(lambda _data: places, **options)]
        sacked: Annotated[Channel, Events("Sacked", "towns")]
        drawn: Annotated[Channel, Events("Drawn", "cards")]

    return ledger_layout(Ledger, DATA).declarations


def test_a_map_is_declared_beside_its_event():
    ledger = declared(shading=("sacked",))
    (chart,) = ledger.entries["maps"]
    assert (chart.held, chart.places, chart.shading) == ("held", TOWNS, ("sacked",))
    assert [event.name for event in ledger.all(Event)] == ["held", "sacked", "drawn"]


@pytest.mark.parametrize(
    "options",
    [
        {"places": TOWNS[:1]},
        {"places": (*TOWNS, TOWNS[0])},
        {"places": (TOWNS[0], Place("south", 0, 0, ("east",)))},
        {"shading": ("drawn",)},
        {"by": "faction"},
    ],
)
def test_a_map_that_does_not_fit_its_ledger_is_refused(options):
    with pytest.raises(TypeError, match="the map held"):
        declared(**options)
