"""Sizes past which input is refused before anything is allocated. docs/configuration.md lists them."""

HIDDEN_UNITS = 1024
ACTION_UNITS = 1024
INPUTS = 100_000
ENUMERATED_ACTIONS = 65_536
SAMPLES = 1000
WEIGHTS = 20_000_000
GRID_SETTINGS = 10_000
SEEDS = 10_000
VARIED_VALUES = 30
WIDENINGS = 100
CORES = 1024
STEPS = 10**12
EVALUATIONS = 100_000
LISTED_EPISODES = 1_000_000
MAP_CELLS = 10_000


def require_at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        shown = f"{count:,}" if count < 10**18 else "more than 10^18"
        raise ValueError(f"{shown} {what} exceed the limit of {limit:,}")
