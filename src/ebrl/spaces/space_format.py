"""Gymnasium spaces as JSON, so that a saved policy needs no pickle."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from ebrl.config import limits
from ebrl.spaces.constrained import Distinct, Subset
from ebrl.spaces.interface import Space


def describe(space: Space) -> dict[str, Any]:
    match space:
        case Subset():
            return {"type": "Subset", "n": space.n, "at_least": space.at_least, "at_most": space.at_most}
        case Distinct():
            return {"type": "Distinct", "parts": space.parts, "values": space.values}
        case spaces.Box():
            # As text, because JSON has no infinity.
            low, high = space.low.astype(str).tolist(), space.high.astype(str).tolist()
            return {"type": "Box", "low": low, "high": high, "dtype": str(space.dtype), "shape": list(space.shape)}
        case spaces.Discrete():
            return {
                "type": "Discrete",
                "n": int(space.n),
                "start": int(space.start),
                "dtype": str(space.dtype),
            }
        case spaces.MultiDiscrete():
            nvec, start = space.nvec.tolist(), space.start.tolist()
            return {"type": "MultiDiscrete", "nvec": nvec, "start": start, "dtype": str(space.dtype)}
        case spaces.MultiBinary():
            return {"type": "MultiBinary", "n": np.asarray(space.n).tolist()}
        case spaces.Text():
            lengths = [space.min_length, space.max_length]
            return {"type": "Text", "lengths": lengths, "characters": "".join(space.character_list)}
        case spaces.Dict():
            return {"type": "Dict", "parts": [[key, describe(part)] for key, part in space.spaces.items()]}
        case spaces.Tuple() | spaces.OneOf():
            kind = "Tuple" if isinstance(space, spaces.Tuple) else "OneOf"
            return {"type": kind, "parts": [describe(part) for part in space.spaces]}
    raise ValueError(f"a policy over the space {space} cannot be saved")


def rebuild(entry: dict[str, Any]) -> Space:
    match entry["type"]:
        case "Subset":
            return Subset(entry["n"], at_least=entry["at_least"], at_most=entry["at_most"])
        case "Distinct":
            return Distinct(entry["parts"], entry["values"])
        case "Box":
            dtype = np.dtype(entry["dtype"])
            low, high = (np.array(entry[end], str) for end in ("low", "high"))
            low, high = (end.reshape(entry.get("shape", end.shape)) for end in (low, high))  # it may be empty
            low, high = (end == "True" if dtype.kind == "b" else end.astype(dtype) for end in (low, high))
            return spaces.Box(low, high, dtype=dtype.type)
        case "Discrete":
            other_type = {} if entry["dtype"] == "int64" else {"dtype": entry["dtype"]}  # new in Gymnasium 1.2.2
            return spaces.Discrete(entry["n"], start=entry["start"], **other_type)
        case "MultiDiscrete":
            return spaces.MultiDiscrete(entry["nvec"], start=entry["start"], dtype=entry["dtype"])
        case "MultiBinary":
            limits.require_at_most(limits.INPUTS, math.prod(np.ravel(entry["n"]).tolist()), "bits")
            return spaces.MultiBinary(entry["n"])
        case "Text":
            return spaces.Text(entry["lengths"][1], min_length=entry["lengths"][0], charset=entry["characters"])
        case "Dict":
            return spaces.Dict([(key, rebuild(part)) for key, part in entry["parts"]])
        case "Tuple":
            return spaces.Tuple(map(rebuild, entry["parts"]))
        case "OneOf":
            return spaces.OneOf(map(rebuild, entry["parts"]))
    raise ValueError(f"unknown space {entry['type']!r}")
