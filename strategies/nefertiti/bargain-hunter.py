"""Takes the move that adds most to its prospects, less what it would pay.

An example of a bot that chooses among described actions, one decision at a time.
"""


class Bot:
    def choose(self, decision):
        worths = [self.worth(action.features) for action in decision.actions]
        best = [
            one for one, worth in zip(decision.actions, worths, strict=True) if worth == max(worths)
        ]
        return best[decision.random.integers(len(best))]

    def worth(self, seen):
        bids = sum(
            seen[f"{stage}.gifts"] + seen[f"{stage}.cash"] - seen[f"{stage}.cost"]
            for stage in ("closing", "standing")
        )
        return seen["score"] + seen["working_deben"] + bids
