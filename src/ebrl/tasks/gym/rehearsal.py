"""Plays a few steps on two instances of an environment, to learn before training whether its runs can repeat."""

import random
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, NamedTuple

import numpy as np

from ebrl.kernels.streams import seeded_globals
from ebrl.spaces.interface import Interface
from ebrl.storage.digests import digest_of
from ebrl.tasks.gym import wrappers

EPISODES, STEPS = 2, 10


class Findings(NamedTuple):
    is_one_instance: bool
    offers_masks: bool
    difference: str | None  # the first thing that differed between the two


def rehearse(make: Callable[[], wrappers.Environment], interface: Interface) -> Findings:
    first, offers_masks, seen = _play(make, interface)
    second, _, seen_again = _play(make, interface)
    difference = next((name for name in seen if seen[name] != seen_again.get(name)), None)
    return Findings(first.unwrapped is second.unwrapped, offers_masks, difference)


def _play(make: Callable[[], wrappers.Environment], interface: Interface) -> tuple[Any, bool, dict[str, str]]:
    transcript, rng, offers_masks = [], np.random.default_rng(0), False
    with seeded_globals(0), closing(make()) as environment:
        read_mask = wrappers.mask_reader(environment)
        # Training will report what is wrong. It may also avoid what fails here: these actions are random.
        with suppress(Exception):
            for episode in range(EPISODES):
                observation, info = wrappers.reset(environment, None if episode else 0)
                for _ in range(STEPS):
                    mask = read_mask(info)
                    offers_masks |= mask is not None
                    transcript.append(interface.flatten_observation(observation).tobytes())
                    observation, reward, *ends, info = environment.step(_random_action(interface, mask, rng))
                    transcript.append(np.array([reward, *ends], float).tobytes())
                    if any(ends):
                        break
        attributes = {f"its attribute {name}": _content(value) for name, value in vars(environment.unwrapped).items()}
    return environment, offers_masks, attributes | {"its observations or rewards": digest_of(transcript)}


def _random_action(interface: Interface, mask: Any, rng: np.random.Generator) -> Any:
    counts = [group.choices for group in interface.groups]
    legal = np.ones(sum(counts)) if mask is None else np.concatenate(mask, axis=None)
    flat = np.zeros(interface.units)
    for group, flags in zip(interface.groups, np.split(legal, np.cumsum(counts)[:-1]), strict=True):
        choice = rng.choice(np.flatnonzero(flags))
        flat[group.first_unit + (0 if group.binary else choice)] = choice if group.binary else 1
    return interface.unflatten_action(flat)


def _content(value: Any) -> str:
    if isinstance(value, np.random.Generator):
        value = value.bit_generator.state
    elif isinstance(value, np.random.RandomState):
        value = value.get_state()
    elif isinstance(value, random.Random):
        value = value.getstate()
    elif isinstance(value, np.ndarray) and wrappers.is_data(value):
        return digest_of(value.tobytes())
    return digest_of(value) if wrappers.is_data(value) else ""
