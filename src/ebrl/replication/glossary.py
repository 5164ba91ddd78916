"""The words that figures and captions use for the two works' tasks, experiments and levels."""

from ebrl.plotting.glossary import Glossary

PAPER_TASKS = {
    "stochastic_1": "Stochastic task 1",
    "stochastic_2": "Stochastic task 2",
    "stochastic_3": "Stochastic task 3",
    "gridworld": "Grid world",
    "blocker": "Blocker task",
    "octopus": "Octopus arm",
}

STUDIES = {  # those that have only the plain learning curves
    "vanilla_actor_critic": "the plain gradient against the natural one, on stochastic task 2",
    "gridworld_rates_low": "the grid world, at a third of the tuned rates",
    "gridworld_rates_high": "the grid world, at three times the tuned rates",
    "acrobot_described_grid": "the Acrobot at the stated rates, on the feature grid that the thesis describes",
    "mountain_car_equal_rates": "Mountain Car, with Q-learning at the rate of GQ and PGQ",
}


RECONSTRUCTED = {
    "blocker": "the blockers' rule",
    "octopus": "the arm's dimensions, two of its start poses, and the input scales",
    "baird": "the star's features (from the author's code)",
    "mountain_car": "the car's dynamics, rewards and step cap, and the number of episodes",
    "acrobot": "the Acrobot's dynamics, rewards and grid bounds, and the number of episodes",
}

GLOSSARY = Glossary(
    experiments=STUDIES,
    reconstructed=RECONSTRUCTED,
    levels={
        "independent bits": ("best independent bits", (0, (2, 3))),
        "fixed roles": ("best with fixed roles", (0, (4, 2))),
    },
    remarks={
        "fixed roles": "Fixed roles: the agents end every game in the same order from left to right.",
    },
    text_columns=("good_actions", "cells"),
)
