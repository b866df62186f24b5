import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers import FileError
from parsers.errors import MAX_FIELDS, MAX_NESTING
from parsers.tokens import join, join_chain, number, split, split_chain
from tests.parsers.build import nest, sequence

# As in VASSAL, a token that ends in a backslash swallows the separator after it.
tokens = st.lists(st.text("a\\';\t/é", max_size=6).filter(lambda text: not text.endswith("\\")), min_size=1, max_size=7)


@given(tokens, st.sampled_from(";\t/"))
def test_tokens_round_trip(values, separator):
    assert join(values, separator) == sequence(values, separator)
    assert split(join(values, separator), separator) == values


@given(tokens.filter(lambda links: "\t" not in links[-1]))
def test_a_chain_splits_as_if_level_by_level(links):
    assert join_chain(links) == nest(links, "\t")
    assert split_chain(nest(links, "\t")) == links


def test_a_backslash_escapes_only_the_separator():
    assert split("a\\;b;c\\d;'\\e'", ";") == ["a;b", "c\\d", "\\e"]


def test_a_trait_may_hold_a_whole_piece():
    links = ["mark;A", "placemark;" + nest(["delete;", "emb2;", "piece;"], "\t"), "piece;;;;Unit"]
    assert split_chain(nest(links, "\t")) == links


def test_a_chain_with_too_few_backslashes_is_still_read():
    assert split_chain("a\tb\tc\\\td") == ["a", "b", "c", "d"]


def test_limits():
    assert len(split_chain(join_chain(["a"] * (MAX_NESTING + 1)))) == MAX_NESTING + 1
    with pytest.raises(FileError, match="limit of 2,000 traits"):
        split_chain(join_chain(["a"] * (MAX_NESTING + 2)))
    with pytest.raises(FileError, match="fields"):
        split(";" * MAX_FIELDS, ";")


@pytest.mark.parametrize(("text", "value"), [("-12", -12), ("", 7), ("1.5", 7), ("4294967296", 7), ("9" * 5000, 7)])
def test_a_bad_number_gives_the_default(text, value):
    assert number(text, 7) == value
