import pytest

from wordfit.checker import Checker
from wordfit.settings import Settings


@pytest.fixture(scope="module")
def lesson():
    dictionary = Checker().dictionary
    return lambda words, **more: dictionary.lesson(words.split(), Settings(), exercise=True, **more)


@pytest.mark.parametrize("words", ["say tell", "make do", "borrow lend", "went gone", "ate eaten"])
def test_each_word_is_an_answer_and_no_example_gives_one_away(lesson, words):
    found = lesson(words)
    examples = {example.text for each in found.words for example in each.examples}
    assert all(each.gaps and each.examples for each in found.words)
    assert examples.isdisjoint(gap.text for gap in found.gaps)
    assert all(len(gap.choices) == 2 and gap.word in gap.choices for gap in found.gaps)


def test_choices_match_in_form_and_keep_the_order_of_the_words(lesson):
    pairs = {"tell say", "tells says", "told said", "telling saying"}
    gaps = lesson("tell say").gaps
    assert {" ".join(gap.choices).lower() for gap in gaps} <= pairs
    places = [gap.choices.index(gap.word) for gap in gaps]
    assert places not in (sorted(places), sorted(places, reverse=True))


def test_a_word_that_fits_too_is_no_choice(lesson):
    gaps = lesson("shut close refuse", count=8).gaps
    about_doors = [
        gap for gap in gaps if gap.word.lower().startswith("shut") and "door" in gap.text
    ]
    assert about_doors
    for gap in about_doors:
        assert [choice[:4].lower() for choice in gap.choices] == ["shut", "refu"]


def test_a_language_with_no_thesaurus(lesson):
    assert ("ken", "weet") in {gap.choices for gap in lesson("kennen weten", language="nl").gaps}
