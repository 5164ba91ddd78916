"""Makes an algorithm of a subclass of `ebrl.Learner`, or of the file that defines one."""

import hashlib
import inspect
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType

from ebrl.learners.catalogue import Algorithm
from ebrl.learners.python.adapter import PythonAdapter
from ebrl.learners.python.learner import Learner
from ebrl.learners.settings import Settings


def algorithm_of(learner: type) -> Algorithm:
    if not issubclass(learner, Learner):
        raise ValueError(f"the algorithm {learner.__name__} must derive from ebrl.Learner")
    if not issubclass(learner.Settings, Settings):
        raise ValueError(f"{learner.__name__}.Settings must derive from ebrl.Settings")
    return Algorithm(learner.__name__, learner.Settings, partial(PythonAdapter, learner), (__name__, learner))


def algorithm_in_file(name: str, file: Path) -> Algorithm:
    module = run_file(file)
    learners = {
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Learner) and not inspect.isabstract(value)
        if value.__module__ == module.__name__  # not those that it imports
    }
    if len(learners) != 1:
        raise ValueError(f"{file} must define one ebrl.Learner with `setup` and `update`; it has {len(learners)}")
    return replace(algorithm_of(learners.pop()), name=name, code=(__name__, file))


def run_file(file: Path) -> ModuleType:
    """Runs a user's file as a module, under a name that no other module has. It can import the modules beside it."""
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    if (folder := str(file.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    module = ModuleType(f"ebrl_learner_{hashlib.sha256(bytes(file.resolve())).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = str(file), module
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
