"""Carries an action mask outwards through a wrapper that changes the actions."""

from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np

from ebrl.spaces.interface import Array
from ebrl.spaces.masks import MaskForm


class MaskTranslator:
    """Asks the wrapper what becomes of each value of each part. No two parts may decide one part beneath."""

    def __init__(self, wrapper: Any) -> None:
        self.wrapper = wrapper
        self.outer, self.inner = MaskForm(wrapper.action_space), MaskForm(wrapper.env.action_space)
        if not (isinstance(wrapper, gymnasium.ActionWrapper) and self.outer.size and self.inner.size):
            raise refusal(self.wrapper)
        # A trial for each outer flag: the action that chooses it, and the first value of every other part
        chosen = np.tile(self.outer.firsts, (self.outer.size, 1))
        parts = np.repeat(np.arange(len(self.outer.counts)), self.outer.counts)
        chosen[np.arange(self.outer.size), parts] = np.arange(self.outer.size)
        self.trials = list(map(self.outer.action_of, chosen))
        self.are_numbers = isinstance(self.outer.space, gymnasium.spaces.Discrete)
        self.answers: bytes | str | None = None

    def translate(self, mask: Any) -> Array:
        """Returns the outer flags. The wrapper is asked each time, because its answers may depend on the state."""
        actions = list(map(self.wrapper.action, self.trials if self.are_numbers else deepcopy(self.trials)))
        answers = repr(actions) if self.inner.space.shape is None else np.array(actions).tobytes()
        if answers != self.answers:
            self.answers, self.needs = answers, self._needs(actions)
        is_blocked: Array = self.needs @ ~self.inner.flags(mask)
        return ~is_blocked

    def _needs(self, actions: list[Any]) -> Array:
        """Returns a table, indexed [outer flag, inner flag], of the inner values that each outer one leads to."""
        needs = np.zeros((self.outer.size, self.inner.size), bool)
        chosen = np.array(list(map(self.inner.chosen_by, actions)))
        is_decided = np.zeros(len(self.inner.counts), bool)
        for first, count in zip(self.outer.firsts, self.outer.counts, strict=True):
            rows = np.arange(first, first + count)
            decides = (chosen[rows] != chosen[first]).any(axis=0)
            if (decides & is_decided).any():
                raise refusal(self.wrapper)
            is_decided |= decides
            needs[rows[:, None], chosen[rows][:, decides]] = True
        needs[:, chosen[0, ~is_decided]] = True
        return needs


def refusal(wrapper: Any) -> ValueError:
    return ValueError(
        f"the wrapper {type(wrapper).__name__} changes the actions, and the action mask beneath it cannot be "
        "translated: give the wrapper an `action_masks` method, or set the task option ignore_masks"
    )
