"""The policies from whose weights new runs start."""

import os
import warnings
from collections.abc import Sequence
from typing import Any

from ebrl.analysis.runs import Runs
from ebrl.api.evaluation import missing_wrappers, require_spaces
from ebrl.api.loading import load
from ebrl.config.arguments import StrPath
from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy, weights_checksum
from ebrl.training.protocol import Protocol

Start = Policy | Runs | StrPath


def starting_policies(start: Start, seeds: Sequence[int], protocol: Protocol, settings: Settings) -> dict[int, Policy]:
    """Returns the policy that each seed starts from, or raises a ValueError if one does not fit the new runs."""
    start = load(start) if isinstance(start, str | os.PathLike) else start
    if not isinstance(start, Policy | Runs):
        raise ValueError(f"expected a Policy, Runs or the path of their file, not {start!r:.80}")
    policies = start.policies if isinstance(start, Runs) else [start]
    if len(policies) not in (1, len(seeds)):
        raise ValueError(f"{len(policies)} policies cannot start {len(seeds)} runs: give one, or one for each seed")
    for policy in policies:
        _require_fit(policy, protocol, settings)
    if missing := missing_wrappers(policies[0], protocol.definition):
        lack = f"the policy was trained under {' and '.join(missing)}, which this task lacks"
        warnings.warn(f"start_from: {lack}, so its weights may not suit the new runs", stacklevel=4)
    return {seed: policies[number % len(policies)] for number, seed in enumerate(seeds)}


def describe_start(policy: Policy) -> dict[str, Any]:
    """Returns what a record says of a policy that a run started from."""
    return {name: policy.origin[name] for name in ("task", "algorithm", "seed")} | {"weights": weights_checksum(policy)}


def _require_fit(policy: Policy, protocol: Protocol, settings: Settings) -> None:
    policy._require_finite()
    interface = protocol.definition.interface()
    require_spaces(policy, protocol.definition)
    agent = protocol.learner.make(interface, settings, 0)
    fresh = Policy(agent.policy(), {})
    if fresh.kind != policy.kind:
        raise ValueError(f"this policy's kind is {policy.kind}, but {protocol.learner.name} trains a {fresh.kind}")
    if _shapes(fresh) != _shapes(policy):
        before = policy.origin.get("settings", {})
        sizes = [
            f"{name}={before[name]!r}"
            for name, value in settings._recorded().items()
            if before.get(name, value) != value and not isinstance(before[name], float | None)
        ]
        advice = f": it was trained with {', '.join(sizes)}" if sizes else ""
        raise ValueError(f"this policy's weights have other shapes than the new runs'{advice}")
    agent.start_from(policy.weights)


def _shapes(policy: Policy) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in policy.weights.items()}
