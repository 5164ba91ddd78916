from ebrl.policies.compiled import CompiledPolicy

class LayeredPolicy(CompiledPolicy):
    def randomise(self, scale: float, key: int) -> None: ...
