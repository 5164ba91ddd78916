"""Tables as LaTeX that fits the width of any page. They need the packages longtable and booktabs."""

import re
from collections.abc import Iterable, Mapping

import pandas as pd

LONGEST_WORD = 12  # characters; a longer one may break anywhere, so that it stays within its column

ESCAPES = str.maketrans(
    {character: "\\" + character for character in "%&_#${}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\N{MINUS SIGN}": "$-$"}
)


def escaped(text: object) -> str:
    """Returns LaTeX that prints the text as it is."""
    return "".join(map(_escaped_word, re.split(r"(\s)", str(text))))


def _escaped_word(word: str) -> str:
    # LaTeX hyphenates ordinary words by itself, but no names with digits or signs.
    is_unbreakable = len(word) > LONGEST_WORD and not (word.rstrip(".,:;").isalpha() and len(word) < 2 * LONGEST_WORD)
    joint = r"\penalty100 " if is_unbreakable else ""
    return re.sub(r"-(?=-)", "-{}", joint.join(character.translate(ESCAPES) for character in word))


def table_of(cells: pd.DataFrame) -> str:
    """Returns a table of plain text, whose columns share the line's width by the length of their texts."""
    longest_words = [max(map(len, heading.split())) for heading in cells.columns]
    lengths = cells.map(len).max().clip(lower=longest_words).clip(6, 22) + 3
    shares = (lengths / lengths.sum() * 1000).astype(int) / 1000
    return long_table(dict(shares), cells.map(escaped).to_numpy())


def long_table(shares: Mapping[str, float], rows: Iterable[Iterable[str]]) -> str:
    """Returns a table that may run over several pages.

    Args:
        shares: Each column's heading, and its share of the line's width, including the space beside it.
        rows: The cells, as LaTeX.
    """

    def line(cells: Iterable[str]) -> str:
        # Without the empty space, LaTeX would not hyphenate a cell's first word.
        return " & ".join(rf"\raggedright\hspace{{0pt}}{cell}" for cell in cells) + r" \tabularnewline"

    columns = "".join(rf"p{{\dimexpr {share:g}\linewidth-2\tabcolsep\relax}}" for share in shares.values())
    head = [r"\begingroup\small", rf"\begin{{longtable}}{{{columns}}}", r"\toprule", line(map(escaped, shares))]
    body = "\n\\addlinespace\n".join(map(line, rows))
    return "\n".join([*head, r"\midrule", r"\endhead", body, r"\bottomrule", r"\end{longtable}", r"\endgroup", ""])
