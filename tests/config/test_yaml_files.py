"""YAML that we write is read back as the same values, by us and by Snakemake's reader."""

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st

from ebrl.config.yaml_files import parse_yaml, yaml_text

LOOKALIKES = ["no", "On", "y", "null", "~", "", "007", "1e3", "1_000", "0x1f", "12:30", "2016-01-02", ".inf", "<<", "="]
TEXTS = st.sampled_from(LOOKALIKES) | st.text()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | TEXTS,
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(TEXTS | st.integers(), parts, max_size=3),
)


@given(VALUES)
@example(dict(zip(LOOKALIKES, reversed(LOOKALIKES), strict=True)))
@example([1e-5, 1e22, 1.0, "a\nb\x85 c", "é #"])
def test_what_is_written_is_read_back(value):
    text = yaml_text({"key": value})
    assert repr(parse_yaml(text, "")) == repr(yaml.safe_load(text)) == repr({"key": value})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    assert parse_yaml("name: é\r\nrate: 1e-3\r\n".encode(encoding), "") == {"name": "é", "rate": 0.001}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\nb:\xa02\nc: 3\n", "Line 2 has a no-break space"),
        ("a:\n\xa0\xa0b: 2\n", "Line 2 has a no-break space"),
        ("```yaml\na: 1\n```\n", "Line 1 is a Markdown fence"),
    ],
)
def test_what_pasting_leaves_behind_is_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_yaml(text.encode(), "file")
