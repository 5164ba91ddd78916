"""What an object shows of itself in a notebook."""

from collections.abc import Mapping
from html import escape


def facts_as_html(facts: Mapping[str, object]) -> str:
    rows = (f"<tr><th>{escape(name)}</th><td>{escape(str(value))}</td></tr>" for name, value in facts.items())
    return f"<table>{''.join(rows)}</table>"
