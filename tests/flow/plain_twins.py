"""Two of the examples again, in ordinary Python with nothing of simkit's, from their RULES.md."""

from collections import Counter

COSTS = {"penny": 0, "shilling": 3, "crown": 6, "croft": 2, "manor": 5, "county": 8, "blight": 0}
COSTS |= {"forge": 4, "inn": 3, "fair": 5, "wall": 2, "bailiff": 4, "hag": 5, "kiln": 2, "cart": 3}
COSTS |= {"pantry": 2, "echo": 4}
MONEY = {"penny": 1, "shilling": 2, "crown": 3}
POINTS = {"croft": 1, "manor": 3, "county": 6, "blight": -1}
TRADES = {  # Cards, actions, buys and coins.
    **{"forge": (3, 0, 0, 0), "inn": (1, 2, 0, 0), "fair": (1, 1, 1, 1), "wall": (2, 0, 0, 0)},
    **{"bailiff": (0, 0, 0, 2), "hag": (2, 0, 0, 0), "pantry": (0, 1, 0, 0)},
    **dict.fromkeys(("kiln", "cart", "echo"), (0, 0, 0, 0)),
}


class Builder:
    """`buy(supply, owned, coins)` names a card or None. Without one, it does all at random."""

    def __init__(self, random, buy):
        self.random, self.buy, self.turns = random, buy, 0
        self.deck, self.hand, self.played = [], [], []
        self.discard = ["penny"] * 7 + ["croft"] * 3
        self.draw(5)

    def draw(self, count):
        for _ in range(count):
            if not self.deck:
                self.deck, self.discard = self.discard, []
                self.random.shuffle(self.deck)
            if self.deck:
                self.hand.append(self.deck.pop())

    def owned(self):
        return Counter(self.deck + self.hand + self.played + self.discard)

    def pick(self, cards, may_pass=True):
        options = sorted(set(cards)) + [None] * (may_pass and not (self.buy and cards))
        return self.random.choice(options)

    def give_up(self, most, may_pass=True):
        lost = []
        while len(lost) < most and (card := self.pick(self.hand, may_pass)):
            self.hand.remove(card)
            lost.append(card)
        return lost

    def play_one(self):
        if card := self.pick([one for one in self.hand if one in TRADES]):
            self.hand.remove(card)
            self.played.append(card)
        return card

    def gain(self, supply, card):
        if card and supply[card]:
            supply[card] -= 1
            self.discard.append(card)

    def resolve(self, card, supply, rivals):
        cards, actions, buys, coins = TRADES[card]
        self.draw(cards)
        self.actions, self.buys = self.actions + actions, self.buys + buys
        self.coins += coins
        for rival in rivals if card in ("bailiff", "hag") else ():
            if not rival.pick([one for one in rival.hand if one == "wall"]):
                rival.gain(supply, "blight" * (card == "hag"))
                rival.discard += rival.give_up((len(rival.hand) - 3) * (card == "bailiff"), False)
        if card == "kiln":
            self.give_up(4)
        elif card == "cart":
            self.gain(supply, self.pick([one for one in +supply if COSTS[one] <= 4]))
        elif card == "pantry":
            self.discard += (swapped := self.give_up(16))
            self.draw(len(swapped))
        elif card == "echo" and (doubled := self.play_one()):
            self.resolve(doubled, supply, rivals)
            self.resolve(doubled, supply, rivals)

    def turn(self, supply, rivals):
        self.actions, self.buys, self.coins = 1, 1, 0
        while self.actions and (card := self.play_one()):
            self.actions -= 1
            self.resolve(card, supply, rivals)
        self.coins += sum(MONEY.get(card, 0) for card in self.hand)
        for _ in range(self.buys):
            cheap = [one for one in +supply if COSTS[one] <= self.coins]
            card = self.buy(cheap, self.owned()) if self.buy else self.pick(cheap)
            if not card:
                break
            self.gain(supply, card)
            self.coins -= COSTS[card]
        self.discard += self.played + self.hand
        self.played, self.hand, self.turns = [], [], self.turns + 1
        self.draw(5)


def borough(random, buyers):
    """The turns in all, and each player's points."""
    supply = Counter(dict.fromkeys(COSTS, 10) | {"penny": 46, "shilling": 40, "crown": 30})
    supply.update(croft=-2, manor=-2, county=-2)
    players = [Builder(random, buy) for buy in buyers]
    while supply["county"] and len(supply) - len(+supply) < 3:
        seat = sum(one.turns for one in players) % len(players)
        players[seat].turn(supply, players[seat + 1 :] + players[:seat])
    points = [sum(POINTS.get(card, 0) * n for card, n in one.owned().items()) for one in players]
    return sum(one.turns for one in players), points


def buyer(*wanted):
    """The first that it can afford. It wants just one of a trade card."""

    def buy(cheap, owned):
        return next(
            (one for one in wanted if one in cheap and not (one in TRADES and owned[one])), None
        )

    return buy


# In axial coordinates, about the village.
HEXES = [(q, r) for q in range(-3, 4) for r in range(-3, 4) if abs(q + r) <= 3]
VILLAGE, LAKES = (0, 0), {(1, -2), (-2, 0), (1, 1)}
FORESTS = [one for one in HEXES if one != VILLAGE and one not in LAKES]
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))
AROUND = {(q, r): [(q + a, r + b) for a, b in STEPS if (q + a, r + b) in HEXES] for q, r in HEXES}


def _fire_at(start, burning):
    found = [start]
    for one in found:
        found += [other for other in AROUND[one] if other in burning and other not in found]
    return found


def wildfire(random, players, first_fires, sparks):
    """Whether players who act at random win, and the turns that it takes."""
    burning = {random.choice(FORESTS) for _ in range(first_fires)}
    places, water = [VILLAGE] * players, [3] * players
    for turn in range(16):
        seat = turn % players
        for _ in range(3):
            near = AROUND[places[seat]]
            walks = [one for one in near if one not in burning and one not in LAKES]
            douses = [one for one in (places[seat], *near) if one in burning and water[seat]]
            chosen = random.choice([*walks, *douses, None])
            if chosen in walks:
                places[seat] = chosen
            elif chosen:
                burning.remove(chosen)
                water[seat] -= 1
            if LAKES & set(AROUND[places[seat]]):
                water[seat] = 3
        for _ in range(sparks):
            spark = random.choice(FORESTS)
            burning |= set(AROUND[spark]) - LAKES if spark in burning else {spark}
            if VILLAGE in burning or len(_fire_at(spark, burning)) >= 7:
                return False, turn + 1
    return True, 16
