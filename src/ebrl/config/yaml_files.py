"""Reads and writes YAML 1.2, in which `1e-3` is a number. Repeated keys are refused."""

import io
import re
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import SafeRepresenter

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


class _Composer(Composer):
    def compose_mapping_node(self, anchor: Any) -> Any:
        """ruamel.yaml's own check skips any mapping that has a merge key."""
        node, seen = super().compose_mapping_node(anchor), set()
        for key in (key for key, _ in node.value if isinstance(key, ScalarNode)):
            if key.value in seen:
                raise MarkedYAMLError(problem=f"{key.value} is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return node

    def compose_scalar_node(self, anchor: Any) -> Any:
        node = super().compose_scalar_node(anchor)
        if not node.style and re.fullmatch(r"0\d+", node.value):  # [0,001] would be the list of 0 and 1
            problem = f"{node.value} starts with a zero: write decimals with a point, and put text in quotes"
            raise MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
        if not node.style and NO_BREAK_SPACE in node.value:  # `key: value` would be one text
            raise MarkedYAMLError(problem=f"cannot read {node.value!r:.80}", problem_mark=node.start_mark)
        if not node.style and node.value.lower() in {"yes", "no"}:  # a user's environment would take "no" as true
            return ScalarNode("tag:yaml.org,2002:bool", node.value, node.start_mark, node.end_mark)
        return node


def parse_yaml(text: str | bytes, where: str) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer = _Composer
    try:
        return yaml.load(text)
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = " ".join(str(getattr(error, "problem", None) or error).split()).partition(" with value ")[0]
        raise ValueError(f"{where}{f', line {mark.line + 1}' if mark else ''}: {cause}{_advice(mark)}") from None


def _advice(mark: Any) -> str:
    """Names what pasting from a web page or a chat leaves behind, which YAML's own messages do not."""
    lines = (getattr(mark, "buffer", None) or "").split("\n")
    for number, line in enumerate(lines, start=1):
        if line.startswith("```"):
            return f". Line {number} is a Markdown fence: delete it"
        if NO_BREAK_SPACE in line.partition("#")[0]:
            return f". Line {number} has a no-break space: type a plain one"
    return ""


def read_yaml(path: Path) -> dict[str, Any]:
    content = parse_yaml(path.read_bytes(), str(path))
    if not isinstance(content, dict | None):
        raise ValueError(f"{path}: expected lines of the form `key: value`")
    return content or {}


class _Representer(SafeRepresenter):
    def represent_text(self, text: str) -> Any:
        """Quotes all text that this reader, or one of YAML 1.1 such as Snakemake's, might take for something else."""
        is_word = re.fullmatch(r"[A-Za-z_][\w./-]*", text, re.ASCII)
        is_safe = is_word and text.lower() not in {"yes", "no", "y", "n", "on", "off", "true", "false", "null"}
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_safe else '"')

    def represent_number(self, number: float) -> Any:
        """Writes `1.0e-05`, because YAML 1.1 takes `1e-05` for text."""
        node = self.represent_float(number)
        if "." not in node.value:
            node.value = node.value.replace("e", ".0e")
        return node

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Representer.add_representer(str, _Representer.represent_text)
_Representer.add_representer(float, _Representer.represent_number)


def yaml_text(value: Any) -> str:
    """Returns YAML from which `parse_yaml` gives the same value, with mappings in their order."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style, yaml.width = False, 10**9
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(value, text := io.StringIO())
    return text.getvalue()


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key; anything else is replaced."""
    both = {key for key in changes if isinstance(base.get(key), dict) and isinstance(changes[key], dict)}
    return base | changes | {key: merged(base[key], changes[key]) for key in both}
