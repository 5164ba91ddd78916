from ebrl.policies.heess.layered import LayeredPolicy
from ebrl.spaces.interface import Array

class RBM(LayeredPolicy):
    exact: bool
    def free_energy(self, state: Array, action: Array) -> float: ...
    def features(self, state: Array, action: Array) -> Array: ...
