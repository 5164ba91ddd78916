"""The kinds of policy, by the names that saved files use."""

from ebrl.config.model import Model
from ebrl.config.names import named
from ebrl.policies.compiled import CompiledPolicy

# The policy and its architecture, within ebrl.policies
KINDS = {
    "rbm": ("heess.rbm.RBM", "heess.architecture.RBMArchitecture"),
    "network": ("heess.network.Network", "heess.architecture.NetworkArchitecture"),
    "linear": ("lehnert.linear.LinearPolicy", "lehnert.architecture.LinearArchitecture"),
    "neural_rbm": ("eppo.neural_rbm.NeuralRBM", "eppo.architecture.NeuralArchitecture"),
}


def kind_of(policy: CompiledPolicy) -> str:
    return next(kind for kind, (name, _) in KINDS.items() if name.endswith(f".{type(policy).__name__}"))


def classes_of(kind: str) -> tuple[type[CompiledPolicy], type[Model]]:
    policy, architecture = (named(f"ebrl.policies.{name}") for name in KINDS[kind])
    return policy, architecture
