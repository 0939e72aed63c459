"""Whether a sentence says what one of its words means, or only talks about it."""

from __future__ import annotations

import re
from functools import cache

from wordfit.analyzers.hard_words.vocabulary import Word
from wordfit.analyzers.sentence import Phrase
from wordfit.models.language import Language
from wordfit.models.lexical.related import Relation
from wordfit.models.words import WORD

_MARK = "\0"
_REACH = 200
_SHORTEST_STEM = 4


def is_explained(language: Language, word: Word, meaning: str) -> bool:
    marked = _marked(word.phrase)
    for pattern in _patterns(language.hard_word_facts.explanations):
        if match := pattern.search(marked):
            gloss = match.groupdict().get("gloss")
            if gloss is None or _is_about(language, word, meaning, gloss):
                return True
    return False


def is_mentioned(phrase: Phrase) -> bool:
    marked, facts = _marked(phrase), phrase.sentence.language.hard_word_facts
    return any(pattern.search(marked) for pattern in _patterns(facts.mentions))


def _marked(phrase: Phrase) -> str:
    text, start, end, _ = phrase.slot()
    return f"{text[max(0, start - _REACH) : start]}{_MARK}{text[end : end + _REACH]}"


@cache
def _patterns(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(each.replace("WORD", _MARK), re.IGNORECASE) for each in patterns]


def _is_about(language: Language, word: Word, meaning: str, gloss: str) -> bool:
    """It shares a word with what is known of the meaning: "Arrears are a worry" does not."""
    links = language.related.of(word.lemma, word.pos)
    entry = language.thesaurus.get(word.lemma, word.pos)
    near = [other for other, link in links.items() if link.relation >= Relation.HYPERNYM]
    known = " ".join([meaning, *near, *(entry.words if entry else ())])
    return bool(_stems(language, known) & _stems(language, gloss) - _stems(language, word.lemma))


def _stems(language: Language, text: str) -> set[str]:
    words = WORD.findall(text.lower())
    commonest = language.hard_word_facts.zipfs.commonest_telling_word
    telling = (word for word in words if language.lexicon.zipf(word) < commonest)
    return {word[: max(_SHORTEST_STEM, min(len(word) - 1, 5))] for word in telling}
