"""Any game as a PettingZoo environment. It needs the `rl` extra."""

import os
from typing import Any, ClassVar

import numpy as np

from simkit.engine.batch import Batch
from simkit.schema.changes import Changes
from simkit.schema.errors import BadInput, unknown
from simkit.schema.parsers import Places

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(
        "simkit.rl needs the rl extra. In simkit's folder: pip install '.[rl]'"
    ) from error

__all__ = ["env"]

_MOST_DEALS_WITHOUT_A_CHOICE = 1000


def env(
    game: str | os.PathLike[str],
    *,
    players: int | None = None,
    seed: int = 0,
    set: Changes = (),
    data: Places = (),
    blank: int | None = None,
    render_mode: str | None = None,
) -> AECEnv:
    """Seats act in turn, as `seat_1` and so on. `Batch.rewards` gives the one reward."""
    modes = _Game.metadata["render_modes"]
    if render_mode is not None and render_mode not in modes:
        raise unknown("render_mode", render_mode, modes)
    batch = Batch(game, 1, players=players, seed=seed, set=set, data=data, blank=blank)
    return OrderEnforcingWrapper(_Game(batch, render_mode))


class _Game(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "simkit_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        super().__init__()
        self.batch, self.render_mode, self._is_unplayed = batch, render_mode, True
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(batch.players)]
        self.action_spaces = {
            agent: spaces.Discrete(batch.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-(2**15), 2**15 - 1, [len(batch.feature_names)], np.int16),
                action_mask=spaces.Box(0, 1, [batch.action_count], np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """The next deal, or with a seed, the first of that seed."""
        if seed is not None or not self._is_unplayed:
            self.batch.reset(seed)
        self._is_unplayed = False
        self._find_a_choice()
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._mover

    def _find_a_choice(self) -> None:
        """An episode must start with somebody to act."""
        for _ in range(_MOST_DEALS_WITHOUT_A_CHOICE):
            if not self.batch.done[0]:
                return
            self.batch.reset()
        raise BadInput("Nobody ever has a choice in this game, so there is nothing to learn.")

    @property
    def _mover(self) -> str:
        return self.possible_agents[int(self.batch.mover[0]) - 1]

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(agent) + 1

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self._seat(agent)
        mask = self.batch.legal_mask()[0] & (self.batch.mover[0] == seat)
        return {"observation": self.batch.features(seat)[0], "action_mask": mask.astype(np.int8)}

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.batch.step([action])
        if not self.batch.done[0]:
            self.agent_selection = self._mover
        elif self.batch.capped[0]:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self.batch.rewards()[0].tolist(), strict=True))
            scores = zip(self.agents, self.batch.scores()[0], strict=True)
            self.infos = {agent: {"score": int(score)} for agent, score in scores}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The position as the seat to act knows it."""
        words = self.batch.view(0, self._seat(self.agent_selection))
        if self.render_mode == "human":
            print(words)
        return words if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing but memory."""
