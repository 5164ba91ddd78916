"""Plays a few steps on two instances of an environment, to learn before training whether its runs can repeat.

Gymnasium's `check_env` cannot tell that: it resets one instance twice, and it plays illegal actions.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from copy import deepcopy
from typing import Any, NamedTuple

from gymnasium.utils.env_checker import data_equivalence

from ebrl.kernels.streams import seeded_globals
from ebrl.spaces.masks import MaskForm
from ebrl.tasks.gym import wrappers
from ebrl.tasks.gym.identity import attributes_of, generator_state
from ebrl.tasks.gym.watching import Watch

EPISODES, STEPS = 2, 10


class Findings(NamedTuple):
    is_one_instance: bool
    difference: str | None  # the first thing that differed between the two
    attributes: dict[str, str]  # those that every new instance has alike


class Rehearsal(NamedTuple):
    environment: wrappers.Environment
    when_new: dict[str, str]
    seen: dict[str, Any]


def rehearse(make: Callable[[], wrappers.Environment], ignore_masks: bool) -> Findings:
    first, second = _play(make, ignore_masks), _play(make, ignore_masks)
    if first.environment.unwrapped is second.environment.unwrapped:
        return Findings(True, None, {})
    differences = [name for name, value in first.seen.items() if not _is_same(value, second.seen.get(name))]
    alike = {name: value for name, value in first.when_new.items() if value == second.when_new.get(name)}
    return Findings(False, next(iter(differences), None), alike)


def _play(make: Callable[[], wrappers.Environment], ignore_masks: bool) -> Rehearsal:
    environment, transcript = make(), []
    when_new = attributes_of(environment)
    with seeded_globals(0), closing(Watch(environment)) as watch:
        form = MaskForm(deepcopy(environment.action_space))
        form.space.seed(0)
        # Training will report what is wrong. It may also avoid what fails here: these actions are random.
        with suppress(Exception):
            for episode in range(EPISODES):
                observation, info = watch.reset(None if episode else 0)
                for _ in range(STEPS):
                    transcript.append(deepcopy(observation))
                    flags = form.flags(None if ignore_masks else watch.mask(observation, info))
                    if not form.leaves_action(flags):
                        break
                    observation, reward, *ends, info = environment.step(form.space.sample(form.for_sampling(flags)))
                    transcript.append((deepcopy(reward), *ends))
                    if any(ends):
                        break
        held = {name: generator_state(value) for name, value in vars(environment.unwrapped).items()}
    seen = {f"its attribute {name}": value for name, value in held.items() if wrappers.is_data(value)}
    return Rehearsal(environment, when_new, seen | {"its observations or rewards": tuple(transcript)})


def _is_same(value: Any, other: Any) -> bool:
    """`data_equivalence` finds that NaN differs from itself, and cannot compare lists of arrays. Their text can."""
    with suppress(ValueError):
        if data_equivalence(value, other, exact=True):
            return True
    return repr(value) == repr(other)
