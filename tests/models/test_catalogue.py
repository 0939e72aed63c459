"""The written sets and patterns, and the table that is made from them."""

import pytest

from training.confusions import listed
from wordfit.models.language import Language
from wordfit.settings import LANGUAGES

LEAST_SETS = {"en": 1500, "es": 80, "nl": 60}


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_catalogue_is_large_and_whole(code):
    catalogue = Language(code).catalogue
    assert len(catalogue) >= LEAST_SETS[code]
    for each in catalogue:
        assert set(each.notes) == set(each.pos) >= {w for error in each.errors for w in error}
        assert set(each.errors.values()) <= {1, 2, 3}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_pattern_has_known_prepositions_a_note_and_examples(code):
    language = Language(code)
    known = {"", *language.prepositions.notes}
    assert len(language.prepositions.patterns) >= 100
    for name, pattern in language.prepositions.by_name.items():
        assert known >= {pattern.right, *pattern.wrong}, name
        assert pattern.note and len(language.example_pool.written_for(name)) >= 3, name


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_table_of_confusions_is_up_to_date(code):
    language = Language(code)
    shipped, written = (
        {(wrong, right, *each[:6]) for wrong, right, each in confusions.pairs()}
        for confusions in (language.confusions, listed(language))
    )
    assert shipped == written, "run python -m training.confusions"


def test_a_word_that_only_starts_another_is_not_of_its_family():
    rivals = Language("en").confusions.rivals
    assert "risky" in rivals["risk"]
    for short, long in ("rap", "raped"), ("war", "wary"), ("car", "caring"), ("fort", "forty"):
        assert long not in rivals.get(short, ())
