from ebrl.policies.heess.layered import LayeredPolicy
from ebrl.spaces.interface import Array

class Network(LayeredPolicy):
    def score(self, state: Array, action: Array) -> Array: ...
