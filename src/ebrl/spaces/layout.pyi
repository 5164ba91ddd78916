from typing import Any

from ebrl.spaces.interface import Array, Space

class Layout:
    def __init__(self, space: Space, of_actions: bool = False) -> None: ...
    def flatten(self, value: Any) -> Array: ...
