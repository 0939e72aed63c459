"""Lessons from the built-in sentences."""

import os
import random
import re
import subprocess
import sys

import pytest

import wordfit
from wordfit.checker import Checker
from wordfit.lessons.terms import all_forms
from wordfit.models.catalogue.sets import Catalogue
from wordfit.settings import DEFAULT_SEVERITY, LANGUAGES, RULES, Settings, UserSet

checker = Checker()


def lesson(*words, sets=(), **options):
    return checker.dictionary.lesson(words, Settings(sets=sets), **options)


def texts(entry):
    return [example.text for example in entry.examples]


def marked(entry):
    return [example.text[example.start : example.end].lower() for example in entry.examples]


def test_each_word_has_its_note_and_five_marked_sentences():
    result = lesson("refuse", "disagree")
    refuse, disagree = result.words
    assert "say no" in refuse.note and "opinion" in disagree.note
    for entry, stem in (refuse, "refus"), (disagree, "disagree"):
        assert len(set(texts(entry))) == 5
        assert all(re.fullmatch(rf"{stem}\w*", form) for form in marked(entry))
    assert result.credits == ["Sentences written for wordfit by a language model."]
    assert result.advice == ""


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_written_set_has_a_whole_lesson(code):
    catalogue = list(Catalogue(checker.models.language(code).written / "catalogue", families=list))
    for confusion in random.Random(0).sample(catalogue, min(len(catalogue), 300)):
        twins = [other for other in catalogue if other.notes.keys() == confusion.notes.keys()]
        for entry in lesson(*confusion.notes, language=code, count=4).words:
            assert len(entry.examples) == 4, entry.word
            assert entry.note in [twin.notes[entry.word] for twin in twins]


def test_the_words_of_a_family_have_notes_on_their_parts_of_speech():
    noun, verb = lesson("abandonment", "abandon").words
    assert "is the noun" in noun.note and "is the verb" in verb.note
    assert "is the verb" not in lesson("start", "commence").words[1].note


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_table_of_forms_is_up_to_date(code):
    language = checker.models.language(code)
    readings = {item for confusion in language.catalogue for item in confusion.pos.items()}
    expected = {reading: all_forms(language.inflection, *reading) for reading in readings}
    assert language.example_pool.forms == expected, "run python -m training.example_forms"


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_built_in_sentences_raise_hardly_a_warning(code):
    off = {name: "off" for name, rule in RULES.items() if not rule.finds_errors}
    settings = Settings(languages=(code,), severity=DEFAULT_SEVERITY | off)
    texts = checker.models.language(code).example_pool.texts
    assert texts
    sample = random.Random(0).sample(texts, min(len(texts), 2000))
    findings = checker.check("\n\n".join(sample), "text", settings)
    assert len(findings) <= len(sample) / 500, [(f.text, f.sentence) for f in findings]


@pytest.mark.parametrize("typed", [("Said", "TOLD"), ("says", "telling"), (" say,", "tell?")])
def test_inflected_and_capitalised_words_mean_their_dictionary_forms(typed):
    plain = wordfit.examples(["say", "tell"])
    assert all(plain.values())
    assert wordfit.examples(typed) == dict(zip(typed, plain.values(), strict=True))


def test_a_word_s_company_says_which_word_it_is():
    assert set(marked(lesson("left", "forgot").words[0])) > {"leave"}
    assert set(marked(lesson("left", "right").words[0])) == {"left"}


def test_two_forms_of_one_word_are_kept_apart():
    went, goes = lesson("went", "goes").words
    assert (set(marked(went)), set(marked(goes))) == ({"went"}, {"goes"})


def test_the_note_is_from_the_set_that_holds_both_words():
    assert "request" in lesson("make", "ask").words[0].note
    assert "request" not in lesson("make", "do").words[0].note


def test_a_user_s_notes_come_first_and_the_catalogue_fills_gaps():
    own = UserSet(("say", "tell"), "verb", (("say", "Our rule."),))
    say, tell = lesson("said", "tell", sets=(own,)).words
    assert say.note == "Our rule."
    assert tell.note == lesson("say", "tell").words[1].note


def test_a_user_s_set_of_new_words_matches_their_forms():
    own = UserSet(("deploy", "launch"), "verb", (("deploy", "To a server."),))
    assert lesson("deployed", "launching", sets=(own,)).words[0].note == "To a server."


def test_the_best_sentences_depend_on_the_other_word():
    assert texts(lesson("make", "do").words[0]) != texts(lesson("make", "take").words[0])


def test_the_chosen_sentences_have_different_patterns():
    for entry in lesson("make", "do").words:
        following = [example.text[example.end :].split()[0] for example in entry.examples]
        assert len(set(following)) >= 4, following


@pytest.mark.parametrize("thing", ["homework", "laundry", "yoga"])
def test_the_first_sentence_is_close_to_the_writer_s(thing):
    _, do = lesson("make", "do", near=f"Yesterday we made the {thing} together.").words
    assert thing in do.examples[0].text


def test_a_common_word_is_found_in_other_words_sentences():
    (entry,) = lesson("grandfather").words
    assert set(marked(entry)) == {"grandfather"}


def test_a_word_with_no_examples_gets_advice():
    result = lesson("say", "zeugma")
    assert [len(entry.examples) for entry in result.words] == [5, 0]
    assert "“zeugma”" in result.advice and "wordfit corpus add tatoeba" in result.advice


@pytest.mark.parametrize(
    ("words", "count"),
    [("say", 5), (["say", " "], 5), (["a"] * 13, 5), (["a" * 101], 5), (["a"], -1), (["a"], 101)],
)
def test_a_request_past_the_limits_is_refused(words, count):
    with pytest.raises(wordfit.WordfitError):
        wordfit.examples(words, count=count)


def test_a_catalogue_set_needs_no_download_and_no_parser(tmp_path):
    script = (
        "import sys, wordfit\n"
        "assert len(wordfit.examples(['Refused', 'disagree'])['Refused']) == 5\n"
        "assert not {'spacy', 'lemminflect', 'requests'} & sys.modules.keys()"
    )
    environment = os.environ | {"WORDFIT_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
