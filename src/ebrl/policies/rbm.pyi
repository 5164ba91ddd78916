from ebrl.checks.interface import Array
from ebrl.policies.layered import LayeredPolicy

class RBM(LayeredPolicy):
    exact: bool
    def free_energy(self, state: Array, action: Array) -> float: ...
    def features(self, state: Array, action: Array) -> Array: ...
