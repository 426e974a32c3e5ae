"""A long checked run of one game: half on the shipped data, half on drawn stand-in sets.

python -m tools.soak nefertiti [GAMES]
"""

import sys
from collections import Counter

from simkit.ledger.events import Event
from simkit.registry.games import load_game
from simkit.studies.stand_in_sets import draw_stand_ins
from simkit.verify.soundness import count_actions, play_checked
from simkit.verify.subject import Subject

DRAWN_SETS = 10


def main(name, games="200000"):
    loaded = load_game(name)
    each = -(-int(games) // (2 * DRAWN_SETS * len(loaded.game.players)))
    events, actions, played = Counter(), Counter(), 0
    for players in loaded.game.players:
        subject = Subject(loaded, players)
        events += play_checked(subject, each * DRAWN_SETS)
        actions += count_actions(subject, 200)
        for seed in range(DRAWN_SETS):
            drawn = draw_stand_ins(loaded.game, loaded.dataset, seed)
            play_checked(subject.with_data(drawn), each, seed=seed + 1)
        played += 2 * each * DRAWN_SETS
    print(f"{played:,} checked games: no fault, and none capped.")
    print("Actions in 200 games at each count:")
    for kind in loaded.game.actions:
        print(f"  {kind.word}: {actions[kind.word]:,}")
    print("Events on the shipped data:")
    for event in subject.setting.ledger.declarations.all(Event):
        counts = {item: events[f"{event.name}.{item}"] for item in event.items}
        rarest = min(filter(None, counts.values()), default=0)
        never = ", ".join(item for item, count in counts.items() if not count) or "none"
        print(f"  {event.name}: {sum(counts.values()):,}; rarest item {rarest:,}; never: {never}")


if __name__ == "__main__":
    main(*sys.argv[1:])
