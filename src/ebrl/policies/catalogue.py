"""The kinds of policy, by the names that saved files use."""

from ebrl.checks.model import Model
from ebrl.checks.names import named
from ebrl.policies.compiled import CompiledPolicy

# The policy and its architecture, within ebrl.policies
KINDS = {
    "rbm": ("rbm.RBM", "architecture.RBMArchitecture"),
    "network": ("network.Network", "architecture.NetworkArchitecture"),
    "linear": ("linear.LinearPolicy", "architecture.LinearArchitecture"),
    "neural_rbm": ("neural_rbm.NeuralRBM", "neural_architecture.NeuralArchitecture"),
}


def kind_of(policy: CompiledPolicy) -> str:
    return next(kind for kind, (name, _) in KINDS.items() if name.endswith(f".{type(policy).__name__}"))


def classes_of(kind: str) -> tuple[type[CompiledPolicy], type[Model]]:
    policy, architecture = (named(f"ebrl.policies.{name}") for name in KINDS[kind])
    return policy, architecture
