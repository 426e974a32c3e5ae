"""The runs that are timed. Each is long enough that start-up is about a tenth of it."""

SUMMARY = "--bots random --record summary"
BOTS = (SUMMARY, "--bots greedy", "--bots trained", "--bots search")
GAMES = {
    "nefertiti": (800_000, 40_000, 16_000, 500),
    "ezra": (200_000, 5_000, 20_000, 100),
    "outremer": (160_000, 6_000, 6_000, 100),
    "nova-era": (160_000, 4_000, 3_000, 60),
    "baghdad": (200_000, 6_000, 4_000, 60),
}
"""Games with each of BOTS."""


def runs(bots=BOTS, share=1):
    return [
        f"{game} {one} --games {round(games * share)}"
        for game, counts in GAMES.items()
        for one, games in zip(BOTS, counts, strict=True)
        if one in bots
    ]
