import re
import unicodedata
from collections import Counter
from functools import cache

import pytest

from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.sentence import Sentence
from wordfit.models.language import Language
from wordfit.models.languages import DEFINED_ABOVE, is_above
from wordfit.models.lexical.headwords import written_lines
from wordfit.models.words import WORD

ENGLISH, SPANISH, DUTCH = map(Language, ("en", "es", "nl"))
in_each_language = pytest.mark.parametrize(
    "language", [ENGLISH, SPANISH, DUTCH], ids=lambda language: language.code
)
SENSE = r"[^\[\]|]+"
LINE = re.compile(
    rf"[a-záéíóúüñçèêëïö' -]+/[nvarp]!?: (?:{SENSE}|(?:{SENSE} \[[^/\]]+ / [^/\]]+\](?: \| |$))+)"
)


@cache
def is_hard(language, form):
    lemmas = ((lemma, pos) for pos in "nvar" for lemma in language.inflection.lemmas(form, pos))
    levels = [language.levels.of(*each) for each in [(form, "p"), *lemmas]]
    return is_above(min(filter(None, levels), default=6), DEFINED_ABOVE)


def letter(line):
    return unicodedata.normalize("NFD", line.lstrip("-"))[0]


@in_each_language
def test_each_line_is_well_formed_and_in_its_letter_s_file(language):
    heads = Counter()
    for path in (language.written / "definitions").iterdir():
        lines = written_lines(path)
        assert [
            line for line in lines if not LINE.fullmatch(line) or letter(line) != path.stem
        ] == []
        heads.update(line.partition(":")[0].rstrip("!") for line in lines)
    assert [head for head, count in heads.items() if count > 1] == []


@in_each_language
def test_the_definitions_are_in_words_that_a_b1_reader_knows(language):
    """A harder word may stay where nothing easier is true, as *bacteria* for *antibiotic*."""
    meanings = [
        sense.meaning
        for head in language.definitions.heads()
        for sense in language.definitions.senses(*head)
    ]
    hard = [
        [
            word
            for word in WORD.findall(meaning)
            if word.islower() and len(word) > 1 and is_hard(language, word)
        ]
        for meaning in meanings
    ]
    commonest = Counter(word for words in hard for word in words).most_common(20)
    assert sum(map(bool, hard)) < 0.03 * len(meanings), commonest


@pytest.mark.parametrize(
    ("language", "fewest"), [(ENGLISH, 10_000), (SPANISH, 4500), (DUTCH, 4500)]
)
def test_the_commonest_hard_words_are_defined(language, fewest):
    heads = {
        lemma
        for lemma, pos in language.definitions.heads()
        if is_above(language.levels.of(lemma, pos), DEFINED_ABOVE)
    }
    assert len(heads) > fewest


@pytest.mark.parametrize(
    ("one", "other", "pos"),
    [("harbour", "harbor", "n"), ("utilise", "utilize", "v"), ("anaemia", "anemia", "n")],
)
def test_two_spellings_share_a_level(one, other, pos):
    assert ENGLISH.levels.of(one, pos) == ENGLISH.levels.of(other, pos)


@pytest.mark.parametrize("code", ["en", "es", "nl"])
def test_every_form_of_a_listed_phrase_is_found(code):
    language = Language(code)
    heads = {
        *language.definitions.heads(),
        *language.thesaurus.heads(),
        *language.levels.labelled(),
    }
    phrases = [head for head in heads if not head[0].lstrip("-").isalpha()]
    index = PhraseIndex(language.inflection, phrases)
    lost = [
        form
        for head in phrases
        for form in {head[0]}.union(*language.inflection.phrase_forms(*head).values())
        if not any(head in found for _, found in index.find(Sentence(language, form)))
    ]
    assert phrases and not lost
