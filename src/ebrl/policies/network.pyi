from ebrl.checks.interface import Array
from ebrl.policies.layered import LayeredPolicy

class Network(LayeredPolicy):
    def score(self, state: Array, action: Array) -> Array: ...
