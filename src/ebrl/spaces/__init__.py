"""The spaces of a task: how a learner sees them, how values are read, and how they are saved.

`Subset` and `Distinct` are public: they are action spaces with a constraint across their parts.
"""

from ebrl.spaces.constrained import Distinct, Subset

__all__ = ["Distinct", "Subset"]
