from typing import Annotated

import pytest

from simkit.data.ledger_layout import ledger_layout
from simkit.kernel import Channel, Counter, Data, Events, GameLedger, Int16, Score, Track
from simkit.ledger import events, tracks

DATA = Data(cards={"ace": {}})


def test_a_field_with_two_marks_is_one_entry():
    class Ledger(GameLedger):
        coins: Annotated[Int16, Counter("Coins"), Score("Coins")]
        fame: Annotated[Int16, Score("Fame"), Counter("Fame"), Events("Fame", "cards")]
        lead: Annotated[Channel, Events("Lead", "cards"), Track("Lead", "round")]

    declared = ledger_layout(Ledger, DATA).declarations
    assert {one.name: one.kind for one in declared.columns} == {"coins": "counter", "fame": "score"}
    assert [one.name for one in declared.all(tracks.Track)] == ["lead"]
    assert not declared.all(events.Event)


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (Int16, "field bare needs a Counter, Measure, Peak, Score or Trait mark"),
        (Channel, "channel bare needs an Events or Track mark"),
    ],
)
def test_a_field_without_a_mark_is_refused(kind, message):
    class Ledger(GameLedger):
        bare: kind

    with pytest.raises(TypeError, match=message):
        ledger_layout(Ledger, DATA)
