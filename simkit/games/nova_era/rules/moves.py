"""Every kind of move, in the order of their numbers."""

from .actions import Develop, Enlist, Expand, Flip, GainResources, ReduceUnrest, Repair, Research
from .choices import Copy, Damage, EndRepair, Pay, Restore, Retire, Take
from .dice import GiveUpDie, Pick
from .effects import EndProduction, Produce

MOVES = (
    *(Develop, Expand, Research, Enlist, ReduceUnrest, GainResources, Repair),
    *(Pick, Flip, Produce, EndProduction),
    *(Take, Pay, Damage, Retire, Restore, EndRepair, Copy, GiveUpDie),
)
