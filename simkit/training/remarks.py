"""What a finished training says of its network, beyond how it does against other bots."""

from collections.abc import Iterator

from simkit.report import phrases
from simkit.report.document import Section

from . import habits
from .comparing import Edge
from .page import share_text
from .task import Task
from .trainer import Findings

_STALLS_WORTH_SAYING = 0.005
_ANOTHER_SEED = "Train again with another --seed, and compare the two."
_LITTLE = 0.1
"""In spreads of the result."""


def remarks(task: Task, found: Findings) -> Iterator[str]:
    for count, share in found.stalls.items():
        if share >= _STALLS_WORTH_SAYING:
            yield (
                f"With {phrases.count(count, 'player')}, {phrases.percent(share)} of its games "
                "against itself never end. It counts those as lost for everyone, so look for a "
                "rule that lets play stall."
            )
    if task.rival and task.rival.plug_in:
        yield f"{task.rival.name} is written in Python, so its habits are not compared."
    elif task.rival and found.differences is not None:
        yield from habits.in_words(found.differences, task.rival.name)
    points, kept = found.trainings[0].checkpoints, found.trainings[0].kept
    if kept == len(points) - 1:
        yield _growth(task, found.growth)
    else:
        yield (
            "Its last weights played clearly worse than those that it had after "
            f"{phrases.games(points[kept].games)}, which are kept instead. {_ANOTHER_SEED}"
        )
    if found.habits:
        yield habits.never(list(found.habits.values()))


def _growth(task: Task, growth: Edge | None) -> str:
    if growth is None or not (growth.is_above(0) or growth.is_below(_LITTLE)):
        return "The training was too short to tell whether it was still improving."
    is_better, is_worse = growth.is_above(0), growth.is_below(-_LITTLE)
    does = "clearly better" if is_better else "clearly worse" if is_worse else "little or no better"
    how, even = f"it does {does} than it did halfway", task.sides(task.counts[-1]).even
    if growth.win_share and (growth.win_share[1] > even) == is_better:
        how = f"it wins {share_text(growth.win_share)} against itself as it was halfway"
    if len(task.counts) > 1:
        how = f"with {task.counts[-1]} players {how}"
    if is_better:
        return f"It was still improving: {how}. A longer training would make it stronger."
    if is_worse:
        return f"It got weaker as it went on: in the end {how}. {_ANOTHER_SEED}"
    return f"It had all but stopped improving: {how}."


def sections(task: Task, found: Findings) -> Iterator[Section]:
    count = phrases.count(task.counts[-1], "player")
    if task.rival and found.differences:
        table = habits.differences_table(found.differences, task.rival.name)
        yield Section(f"What it does differently, with {count}", [table])
    if found.habits:
        yield Section(
            f"What it does, with {count}", [habits.habits_table([*found.habits.values()])]
        )


def basis(found: Findings) -> Iterator[str]:
    style = found.trained.style
    chooses = "Its policy chooses alone"
    if style.width > 1:
        chooses = f"Its policy lists up to {style.width} moves, and it judges where each leads"
    plays = "mixes its moves" if style.mixing else "plays the move that it thinks best"
    yield f"{chooses}. It {plays}."
    if found.untested:
        yield f"The training was too short to spare games against {phrases.listed(found.untested)}."
