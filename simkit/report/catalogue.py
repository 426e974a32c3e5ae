"""A whole sentence or two for each type of claim. The first is its headline.

A slot with a capital is the same as without, at the start of a sentence.
"""

from enum import Enum, unique


@unique
class Says(Enum):
    NO_GAMES = "No game was finished, so there is nothing to report yet.", ""
    TOO_FEW = "Too few games are finished to say anything.", ""
    CAPPED = (
        "Some games did not end.",
        "{Games} were stopped at the cap without a result. All other findings leave them out."
        "{effect}",
    )

    UNEVEN = "{Subject} are not even.", "{Wins}, where a fair share is {fair}.{more}"
    EVEN = (
        "{Subject} are even.",
        "Each wins within {tolerance} of {fair}. The furthest is {name}, at {share}.",
    )
    MAYBE_EVEN = (
        "Cannot tell whether {subject} are even.",
        "The furthest from a fair share of {fair} is {name}, at {share}. {forward}",
    )
    LOPSIDED = "Some matchups by {trait} are uneven.", "{Matchups}."
    NOBODY_WINS = "Nobody wins {share} of games.", "{rest}"
    WON = "{Who} {share} of games.", ""
    NEVER_VARIED = (
        "{Trait} was {value} in every game.",
        "To see each, play enough games with --set traits.{key}=dealt.",
    )
    PACE = (
        "A game lasts about {median} turns.",
        "Nine in ten last from {short} to {long}. {figures}",
    )
    STEADY_PACE = "A game lasts {median} turns.", "{figures}"
    ENOUGH = "These are enough for 99% of games.", "{components}."
    LEVEL = "{Name}: {level}.", ""
    TESTED = "{Name}: {level}.", "{test} {more}"
    HIGHEST = "{Top} has the highest {name}.", "It is {levels}."
    NO_HIGHEST = "None clearly has the highest {name}.", "It is {levels}."
    TOO_MANY_SLICES = (
        "There are too many slices to show.",
        '{asked} has more than {most} values. Group them, as in --by "floor(turns / 10)".',
    )
    NO_SLICE = "No game has {asked}.", ""

    LIMIT_BROKEN = "A limit is broken.", "{Limits}."
    LIMIT_UNCLEAR = "Cannot tell whether a limit is kept.", "{Limits}. {forward}"
    LIMITS_KEPT = "Every limit is kept.", "They ask for {limits}."
    LIMITS_UNMEASURED = "Some limits could not be tested.", "No finding speaks of {limits}."

    MOVED = "{Cause} {raises} {name}.", "It {goes}by {size}."
    MOVED_A_LITTLE = "{Cause} {raises} {name}, by too little to matter.", "It {goes}by {size}."
    MOVED_SOME = (
        "{Cause} {raises} {name}, perhaps by enough to matter.",
        "It {goes}by {size}. {forward}",
    )
    UNMOVED = "{Cause} makes no difference that matters to {name}.", "It {goes}by {size}."
    MAYBE_MOVED = "Cannot tell whether {cause} moves {name}.", "It {goes}by {size}. {forward}"
    NOTHING_MOVED = (
        "{Cause} makes no difference that matters.",
        "That is so for each of the {count} main findings.",
    )
    REST_UNMOVED = "{count} of the {of} main findings do not change by enough to matter.", ""
    REST_UNCLEAR = "Cannot tell for {count} of the {of} main findings.", "{forward}"
    FINER = "{count} of {of} finer findings change.", "{Name} does so most, by {size}."
    ONE_SIDED = "Only the {side} game has {names}.", "So there is nothing to subtract."

    DRIFT = "The balance has drifted.", "{count}"
    NO_DRIFT = "No drift.", "All {count} metrics are within their tolerances of the baseline."
    MAYBE_DRIFT = (
        "Cannot tell whether the balance has drifted.",
        "{count} of {of} metrics are unclear.",
    )
    GONE_OR_NEW = "These metrics have {word} since the baseline.", "{names}."

    GOALS_MET = "A change meets the goals.", "{change} It is the smallest that was found. {worst}"
    GOALS_MET_UNCONFIRMED = (
        "A change seems to meet the goals, but is unconfirmed.",
        "{change} It is the smallest that was found. {worst}",
    )
    GOALS_MET_ALREADY = "The present rules meet the goals already.", "{worst}"
    GOALS_UNCLEAR = "Cannot tell whether anything meets the goals.", "{change} {worst} {forward}"
    GOALS_MISSED = "Nothing tried meets the goals.", "{change} {worst}"
    GOALS_UNDONE = (
        "Nothing tried meets the goals once the bots have relearned.",
        "{change} That works only until they do. {worst}",
    )
    GOALS_CAPPED = "No finalist can meet the goals.", "Too many of their games were capped."
    STILL_SEARCHING = "The search has not ended, so there is no answer yet.", ""
    AS_GOOD = "{Others} {too}.", "{changes}"
    PRESENT = "The present rules {verb} the goals.", "{worst}"
    BEST_VALUE = (
        "The best value is {value}.",
        "It is the smallest change that meets the goals. {worst}",
    )
    NEAREST_VALUE = "No value clearly meets the goals.", "The nearest is {value}. {worst}"
    BEST_SETTING = "The best was {setting}.", "{Course} It reaches {result}{rest}"
    NO_BEST_SETTING = "No value is clearly best.", "{Course}"
    INSEPARABLE = (
        "Too few variants were played to tell the values' effects apart.",
        "Give more --samples.",
    )
    EVEN_FOR = "{Subject} are {where}.", ""
    RANKED = (
        "{First} matters most.",
        "By their largest effect on a headline finding, they rank: {names}.",
    )

    OUTLIERS = (
        "{Verdicts}.",
        "A typical one of the {count} {items} is worth {typical} {how}. {Worths}{unclear}",
    )
    NO_OUTLIER = (
        "None of the {count} {items} is clearly too strong or too weak{priced}.",
        "A typical one is worth {typical} {how}.{unclear}",
    )
    WORTH = "{Name} is worth {worth} {how}.", ""
    BURDEN = (
        "The bot clearly {worse} when it is given {names}.",
        "Unless the grant has a cost by the rules, the bot misjudges the item, and its worth is "
        "higher than shown.",
    )
    NEVER_TAKEN = "The bot never took {names} in plain play.", "A person may make more of that."
    SYNERGY = "Some pairs are worth more than their parts.", "Of {tried} tried: {pairs}."
    NO_SYNERGY = "No pair is clearly worth more than its parts.", "Pairs tried: {tried}."

    DOMINATES = (
        "The bot {bot} dominates.",
        "It outranks every other bot, and its closest rival, {closest}, {share} of the time."
        "{circle}",
    )
    CIRCLE = "No bot dominates.", "They beat each other in a circle: {ring}."
    NO_DOMINANCE = "No bot dominates, and there is no circle.", "Unbeaten: {names}."
    MAYBE_DOMINANCE = (
        "Cannot tell whether one bot dominates.",
        "None clearly beats {names}. {forward}",
    )
    SKILL = "Luck alone would win {even}.", "{How} at a table of the other, {steps}."
    DOES_BEST = "The bot {bot} clearly does best.", "{Name}: {levels}."
    NO_BETTER = (
        "The bot {bot} does no better than {others} by enough to matter.",
        "{Name}: {levels}.",
    )
    MAYBE_BETTER = (
        "Cannot tell whether {bot} does better than {others}.",
        "{Name}: {levels}. {forward}",
    )

    HOLD = "{count} of {of} findings hold in all {sets} other sets of stand-ins.", "{details}"
    TYPE_IN = "Type in {first} first.", "{Effects}."
    NOTHING_TO_TYPE = (
        "No part of the stand-ins, drawn again by itself, clearly moves a finding.",
        "",
    )
    ACROSS = "It was repeated across {names}.", "{agreements}"
