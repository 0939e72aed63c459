"""The English thesaurus, definitions and examples, as a writer meets them."""

import pytest
from fixing import fixed, hinted, span_of

import wordfit
from wordfit.analyzers.hard_words.difficulty import HardWordFinder
from wordfit.lessons.terms import all_forms
from wordfit.models.language import Language
from wordfit.models.words import WORD

ENGLISH = Language("en")


def test_each_frequent_word_that_may_get_a_fix_has_an_example():
    """A word with a sure fix is flagged at most of its uses, so it counts when it is rarer."""
    finder, pool = HardWordFinder(ENGLISH, "b1"), ENGLISH.example_pool
    used = set(WORD.findall(" ".join(pool.texts).lower()))

    def is_often_flagged(entry):
        is_frequent = ENGLISH.lexicon.zipf(entry.headword) >= (3.25 if entry.sure else 3.45)
        is_phrase = " " in entry.headword
        return (is_phrase or (is_frequent and finder.may_be_hard(entry.headword))) and any(
            word not in entry.loose and finder.is_known(word, entry.pos, word)
            for word in entry.words
        )

    def has_example(entry):
        forms = all_forms(ENGLISH.inflection, entry.headword, entry.pos)
        return not used.isdisjoint(forms) or (" " in entry.headword and pool.containing(forms))

    assert [
        entry.headword
        for entry in ENGLISH.thesaurus
        if entry.headword not in pool and is_often_flagged(entry) and not has_example(entry)
    ] == []


@pytest.mark.parametrize("word", ["adversary", "stave off", "inadvertently"])
def test_a_flagged_word_s_lesson_has_a_sentence(word):
    assert wordfit.examples([word])[word]


@pytest.mark.parametrize(
    ("sentence", "compound"),
    [
        ("The work was {}.", "time-consuming"),
        ("Making bread is {}.", "labour-intensive"),
        ("The plan is {}.", "cost-effective"),
        ("The village is {}.", "self-sufficient"),
    ],
)
def test_a_compound_means_the_same_without_its_hyphen(sentence, compound):
    opened = compound.replace("-", " ")
    (closed,), (hint,) = (wordfit.check(sentence.format(each)) for each in (compound, opened))
    assert hint.message == closed.message.replace(compound, opened).replace(" word:", " phrase:")


@pytest.mark.parametrize("text", ["We stand in the rain.", "It would be nice to run down there."])
def test_words_that_only_meet_are_no_compound(text):
    assert hinted(text) == []


@pytest.mark.parametrize(
    ("sentence", "word", "meaning"),
    [
        ("He is an unmannered boy.", "unmannered", "rude"),
        ("It is a unionized factory.", "unionized", "workers"),
        ("She waved gaily.", "gaily", "happy"),
        ("They tried vainly to stop it.", "vainly", "without success"),
        ("The disbursal of the money was late.", "disbursal", "paying out"),
        ("Park by the kerb.", "kerb", "street"),
    ],
)
def test_a_word_has_its_own_meaning(sentence, word, meaning):
    assert meaning in wordfit.define(*span_of(sentence, word))


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The charity is our fiscal sponsor.", "financial"),
        ("The picture is by an anonymous artist.", "unknown"),
        ("You may feel some discomfort.", "pain"),
        ("It is closed for the foreseeable future.", "near"),
        ("This is a plausible story.", "likely"),
        ("It is an excessively strict rule.", "too"),
    ],
)
def test_a_near_equivalent_is_no_fix(text, wrong):
    assert wrong not in fixed(text)


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("It will heal within a fortnight.", "It will heal within two weeks."),
        ("We are obliged to tell you.", "We have to tell you."),
        ("Call us at the earliest opportunity.", "Call us as soon as possible."),
        ("The plan is predicated on trust.", "The plan is based on trust."),
    ],
)
def test_a_formal_phrase_has_a_plain_one(text, simpler):
    assert fixed(text) == simpler
