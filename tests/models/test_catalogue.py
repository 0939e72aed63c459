"""The written sets and patterns, and the table that is made from them."""

import tomllib

import pytest

from training.confusions import listed
from training.parted_words import parted_words
from wordfit.analyzers.wrong_words.patterns import find_pattern, link_at
from wordfit.models.catalogue.families import FAMILIES_FILE, load_families
from wordfit.models.catalogue.prepositions import Context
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


@pytest.mark.parametrize("code", LANGUAGES)
def test_an_entry_that_is_looked_up_is_the_one_in_the_whole_catalogue(code):
    language = Language(code)
    for folder, name, entries in (
        ("catalogue", "set", language.catalogue),
        ("prepositions", "pattern", language.prepositions.patterns),
    ):
        paths = sorted((language.written / folder).glob("*.toml"))
        tables = [t for path in paths for t in tomllib.loads(path.read_text("utf-8")).get(name, ())]
        note = "notes" if name == "set" else "note"
        assert [getattr(each, note) for each in entries[: len(tables)]] == [t[note] for t in tables]
    firsts = {error: each for each in reversed(language.catalogue) for error in each.errors}
    assert {error: language.sets_by_error.get(error) for error in firsts} == firsts
    patterns = dict(language.prepositions)
    assert {context: language.prepositions.get(context) for context in patterns} == patterns


def test_a_finding_parses_only_its_own_entries(monkeypatch):
    language, parsed, loads = Language("en"), [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    assert "tell" in language.sets_by_error.get(("say", "tell")).notes
    assert "of" in language.prepositions.get(Context("depend", "on", "")).wrong
    assert sum(text.startswith("[[") for text in parsed) < 5


def test_words_whose_meanings_have_parted_are_no_family():
    language, branch = Language("en"), parted_words().get
    families = load_families(language.trained / FAMILIES_FILE, language.facts.family_notes)
    pairs = {error for each in families for error in each.errors}
    assert pairs >= {("respect", "respectful"), ("respective", "respectively")}
    assert not pairs & {("custom", "customary"), ("respect", "respective"), ("temple", "temporal")}
    assert all(branch(one) == branch(other) for one, other in pairs), "run training.families"


def test_every_english_pattern_is_found_in_its_own_examples():
    """Another may come first, as *go on* does for *go on holiday*, and the parser may err."""
    language = Language("en")
    marked = [(each, text) for each in language.prepositions.patterns for text in each.examples]
    docs = language.parse(text.replace("*", "") for _, text in marked)
    shown, missed = set(), []
    for (pattern, text), doc in zip(marked, docs, strict=True):
        places = (t for t in doc if text.index("*") <= t.idx <= text.rindex("*"))
        links = (
            link_at(language, t, pattern.right) for t in places if pattern.right in ("", t.lower_)
        )
        found = {
            m.pattern for link in links if (m := find_pattern(language, link, pattern.wrong[0]))
        }
        shown |= found & {pattern}
        missed += [] if found else [text]
    assert [each.note for each in language.prepositions.patterns if each not in shown] == []
    assert len(missed) < 0.005 * len(marked), missed
