"""Watches an environment beneath its wrappers, for what they would hide: its action mask and its own reward."""

import inspect
import math
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers import FrameStackObservation, StickyAction

from ebrl.spaces.masks import MASK_NAMES, MaskForm, mask_entry
from ebrl.tasks.gym import wrappers
from ebrl.tasks.gym.translating import MaskTranslator, refusal

MAPPINGS = dict, Mapping  # the first is quick to test
NUMBERS = float, int, np.floating, np.integer


def as_number(reward: Any) -> float:
    """Returns the one real number that a reward is or holds, or else NaN."""
    if isinstance(reward, NUMBERS):
        return float(reward)
    try:
        return float(np.asarray(reward).item() + 0)  # text cannot be added to
    except (TypeError, ValueError):
        return math.nan


class Level:
    """An environment or a wrapper, with any bookkeeping wrappers around it, and what it gave last."""

    def __init__(self, layers: list[wrappers.Environment], beneath: "Level | None") -> None:
        self.layers, self.layer, self.beneath = layers, layers[-1], beneath
        self.entry = mask_entry(self.layer.observation_space)
        # Gymnasium's wrappers that stack, delay or scale observations do the same to a mask among them.
        self.spoils_entry = type(self.layer).__module__ == FrameStackObservation.__module__
        self.method: Callable[[], Any] | None = None
        self.attribute: Callable[[], Any] | None = None
        self.observation: Any = None
        self.offered: Any = None  # the mask in its info or its observation
        self.reward = 0.0  # summed over the steps that it makes within one outer step
        self.gave_mask = False
        self.passed_mask: Any = None  # the mask from beneath, if it was handed on as it is
        self.expected: tuple[Level, Any] | None = None  # the level above that did so, and the action that it was given

    def tap(self) -> None:
        """Stands in for the layer's `step` and `reset`. A wrapper in between would hide the layer's attributes."""
        self._step, self._reset = self.layer.step, self.layer.reset
        self._replaced = {name: value for name, value in vars(self.layer).items() if name in ("step", "reset")}
        vars(self.layer).update(step=self.step, reset=self.reset)

    def untap(self) -> None:
        del vars(self.layer)["step"], vars(self.layer)["reset"]
        vars(self.layer).update(self._replaced)

    def step(self, action: Any, *args: Any, **kwargs: Any) -> Any:
        if self.expected:
            above, given = self.expected
            self.expected = None
            if action is not given:
                action = above.legal_action(action, given)
        if self.passed_mask is not None and self.beneath:
            self.beneath.expected = self, action
        before = self.reward  # read first, in case the layer's `step` calls itself
        outcome = self._step(action, *args, **kwargs)
        self.passed_mask = None
        self.reward = before + as_number(outcome[1])
        self.note(outcome[0], outcome[-1])
        return outcome

    def legal_action(self, passed_on: Any, given: Any) -> Any:
        """Returns what to play when this wrapper, whose mask is the one beneath, passes on another action than given.

        StickyAction does not repeat an action that has become illegal. Any other wrapper is refused for playing one,
        since only play can show that a plain wrapper changes the actions.
        """
        if self.form.allows(self.passed_mask, passed_on):
            return passed_on
        if not isinstance(self.layer, StickyAction):
            raise refusal(self.layer)
        self.layer.last_action = given
        return given

    def reset(self, *args: Any, **kwargs: Any) -> Any:  # Gymnasium's checker looks for the name `kwargs`
        self.passed_mask = self.expected = None
        outcome = self._reset(*args, **kwargs)
        self.note(*wrappers.observation_and_info(outcome))
        return outcome

    def note(self, observation: Any, info: Any) -> None:
        self.observation, self.offered = observation, None
        if isinstance(info, MAPPINGS) and info:
            self.offered = info.get("action_mask", info.get("action_masks"))
        if self.offered is None and self.entry:
            is_spoilt = self.spoils_entry and self.beneath
            self.offered = self.beneath.offered if is_spoilt else observation.get(self.entry)  # type: ignore[union-attr]

    def find_members(self) -> None:
        """Looks for a method or an attribute that gives the mask. Many environments have none before a reset."""
        for layer in reversed(self.layers):
            for name in filter(partial(hasattr, layer), reversed(MASK_NAMES)):
                member = getattr(layer, name)
                if callable(member) and _needs_no_arguments(member):  # Taxi's `action_mask` needs a state
                    self.method = member
                elif not (callable(member) or isinstance(member, bool)):  # a switch is no mask
                    self.attribute = partial(getattr, layer, name)

    def mask(self) -> Any:
        """Returns the mask of this level's actions, in any form, or None."""
        mask = self.method() if self.method else None
        if mask is None and not (self.beneath and self.offered is self.beneath.offered):
            mask = self.offered
        if mask is None and self.attribute:
            mask = self.attribute()
        if mask is not None:
            self.gave_mask = True
            return mask
        mask = self.beneath and self.beneath.mask()
        if mask is not None and self.changes_actions:
            return self.translator.translate(mask)
        self.passed_mask = mask
        return mask

    @cached_property
    def changes_actions(self) -> bool:
        if self.beneath is None or isinstance(self.layer, StickyAction):
            return False
        is_other_space = self.layer.action_space != self.beneath.layer.action_space
        return is_other_space or isinstance(self.layer, gymnasium.ActionWrapper)

    @cached_property
    def form(self) -> MaskForm:
        return MaskForm(self.layer.action_space)

    @cached_property
    def translator(self) -> MaskTranslator:
        return MaskTranslator(self.layer)

    def shapes_play(self) -> bool:
        """Returns whether this is a wrapper without which a policy would see or do other things."""
        if self.beneath is None:
            return False
        if self.gave_mask or self.changes_actions or isinstance(self.layer, gymnasium.ObservationWrapper):
            return True
        return not data_equivalence(self.observation, self.beneath.observation, exact=True)


class Watch:
    """One instance of an environment, in play. Step `environment` itself."""

    def __init__(self, environment: wrappers.Environment) -> None:
        self.environment, self.has_started = environment, False
        self.levels: list[Level] = []  # from the environment itself outwards
        for layers in reversed(wrappers.grouped_layers(environment)):
            self.levels.append(Level(layers, self.levels[-1] if self.levels else None))
        self.top, self.is_wrapped = self.levels[-1], len(self.levels) > 1
        defining = [i for i, level in enumerate(self.levels) if getattr(level.layer, "defines_reward", False)]
        self._paying = self.levels[max(defining, default=0) :]
        if self.is_wrapped:
            for level in self.levels:
                level.tap()

    def reset(self, seed: int | None) -> tuple[Any, Any]:
        """Returns the first observation and info. A seed also fixes what the environment draws from its spaces."""
        if not self.has_started:
            wrappers.unshare_spaces(self.environment)
        if seed is not None:
            wrappers.seed_spaces(self.environment, seed)
        outcome = wrappers.observation_and_info(self.environment.reset(seed=seed))
        for level in self.levels:
            level.reward = 0.0  # a wrapper may make steps in its reset
            if not self.has_started:
                level.find_members()
        self.has_started = True
        return outcome

    def mask(self, observation: Any, info: Any) -> Any:
        """Returns the mask that goes with the latest observation and info, in any form, or None."""
        if not self.is_wrapped:
            self.top.note(observation, info)
        return self.top.mask()

    def take_own_reward(self) -> float:
        """Returns the latest step's reward in a wrapped environment: the innermost one that is a single number."""
        reward = math.nan
        for level in self._paying:
            if not math.isfinite(reward):
                reward = level.reward
            level.reward = 0.0
        return reward

    def conditions(self) -> dict[str, Any]:
        """Returns what a policy that was trained here relies on."""
        is_entry_true = not any(level.spoils_entry or level.changes_actions for level in self.levels)
        return {
            "module": wrappers.defining_module(self.environment),
            "masks": any(level.gave_mask for level in self.levels),
            "mask_entry": self.top.entry if is_entry_true else None,
            "wrappers": [type(level.layer).__name__ for level in self.levels if level.shapes_play()],
        }

    def close(self) -> None:
        if self.is_wrapped:
            for level in self.levels:
                level.untap()
        self.environment.close()


def _needs_no_arguments(method: Callable[..., Any]) -> bool:
    try:
        inspect.signature(method).bind()
    except TypeError:
        return False
    except ValueError:  # compiled code may have no signature
        pass
    return True
