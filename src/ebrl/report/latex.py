"""Tables as LaTeX that fits the width of any page. They need the packages longtable and booktabs."""

from collections.abc import Iterable, Mapping

ESCAPES = str.maketrans(
    {character: "\\" + character for character in "%&_#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def escaped(text: object) -> str:
    """Returns LaTeX that prints the text as it is."""
    return str(text).translate(ESCAPES)


def long_table(shares: Mapping[str, float], rows: Iterable[Iterable[str]]) -> str:
    """Returns a table that may run over several pages.

    Args:
        shares: Each column's heading, and its share of the line's width, including the space beside it.
        rows: The cells, as LaTeX.
    """

    def line(cells: Iterable[str]) -> str:
        return " & ".join(rf"\raggedright {cell}" for cell in cells) + r" \tabularnewline"

    columns = "".join(rf"p{{\dimexpr {share:g}\linewidth-2\tabcolsep\relax}}" for share in shares.values())
    head = [r"\begingroup\small", rf"\begin{{longtable}}{{{columns}}}", r"\toprule", line(map(escaped, shares))]
    body = "\n\\addlinespace\n".join(map(line, rows))
    return "\n".join([*head, r"\midrule", r"\endhead", body, r"\bottomrule", r"\end{longtable}", r"\endgroup", ""])
