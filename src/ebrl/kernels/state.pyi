from typing import Any, Self

from numpy.typing import NDArray

class State:
    arrays: dict[str, NDArray[Any]]
    restoring: bool
    def __init__(self, arrays: dict[str, NDArray[Any]] | None = None) -> None: ...
    def within(self, name: str) -> Self: ...
    def array(self, name: str, value: Any) -> Any: ...
