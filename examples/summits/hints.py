"""What Michael Keller's Rule of 28 looks at. The rules need none of it."""

SEVEN, A_RUNNER = 5, 6


def _runs(game, player):
    """Each runner's column, from 0, with the steps that it has made in this turn."""
    for place, column in enumerate(game.columns):
        if column.runner:
            yield place, column.runner - player.camps[column]


def risk(game, player):
    places = [place for place, _ in _runs(game, player)]
    if len(places) < game.runners:
        return 0
    total = sum((steps + 1) * (abs(SEVEN - place) + 1) for place, steps in _runs(game, player))
    total += 2 * all(place % 2 for place in places) - 2 * all(place % 2 == 0 for place in places)
    return total + 4 * (max(places) <= SEVEN or min(places) >= SEVEN)


def headway(game, player):
    runs = _runs(game, player)
    return sum(steps * (6 - abs(SEVEN - place)) - A_RUNNER for place, steps in runs)


def can_win(game, player):
    return player.score + sum(one.runner == one.height for one in game.columns) >= game.goal


HINTS = [risk, headway, can_win]
