"""Baghdad: The City of Peace (Alley Cat Games), unofficially. RULES.md has the rules cited here."""

import simkit.flow as f

from .bot.detail import detail
from .bot.features import features, settled
from .data.playable import check
from .data.stand_in_limits import check_stand_ins
from .data.stand_ins import draw_stand_ins
from .rules.board import Artifact, Book, Library, Order, Patient, Student
from .rules.bonus import BuyBoat, FavourForCoin, FavourForGood, FavourForWild, GoOn, TakeGood
from .rules.buildings import Build, UseBuilding
from .rules.cards import Draw, Play
from .rules.city import Target, Vizier
from .rules.grants import GRANTS
from .rules.invariants import invariants
from .rules.order_of_play import play
from .rules.palace import Palace, PalaceSpace
from .rules.rewards import SkillTile
from .rules.river import Buy, Sail, Sell
from .rules.scoring import most_favour, most_night_points, points
from .rules.set_up import set_up
from .wording import describe

GAME = f.make_game(
    play,
    title="Baghdad: The City of Peace",
    players=range(2, 5),
    set_up=set_up,
    points=points,
    tie_breaks=[most_night_points, most_favour],
    moves=[
        *(Artifact, Patient, Student, Book, Build, Palace, Vizier, Target, UseBuilding),
        *(PalaceSpace, Order, Library, SkillTile, Sail, Sell, Buy, TakeGood, BuyBoat),
        *(FavourForCoin, FavourForGood, FavourForWild, Play, Draw, GoOn),
    ],
    grant=GRANTS,
    features=features,
    detail=detail,
    settled=settled,
    invariants=invariants,
    describe=describe,
    check=check,
    check_stand_ins=check_stand_ins,
    draw_stand_ins=draw_stand_ins,
)
