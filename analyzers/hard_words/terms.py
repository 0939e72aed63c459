"""Whether a word is part of a term or a formula, in which no word may be swapped."""

from __future__ import annotations

from collections.abc import Iterable

from wordfit.analyzers.hard_words.target import Target
from wordfit.analyzers.hard_words.vocabulary import Word
from wordfit.analyzers.sentence import Phrase
from wordfit.models.lexical.fixed_pairs import pairs_around
from wordfit.models.lexical.spellings import spellings_of
from wordfit.models.words import lower_tokens


def terms_at(phrase: Phrase, words: Iterable[Word]) -> list[Phrase]:
    """The listed terms that it is part of, among its sentence's words."""
    is_term = phrase.sentence.language.definitions.is_term
    terms = (each.phrase for each in words if " " in each.lemma and is_term(each.lemma, each.pos))
    return [term for term in terms if phrase.start < term.end and term.start < phrase.end]


def is_in_fixed_pair(target: Target) -> bool:
    language, phrase = target.language, target.phrase
    if " " in target.word:
        return False
    words = lower_tokens(spellings_of(language.code).respelled(phrase.sentence.text, 0))
    index = phrase.sentence.tokens.index(phrase.start)
    pairs = pairs_around(words, index, language.hard_word_facts.pair_links)
    is_counted = any(language.fixed_pairs.holds(words[index], pair) for pair in pairs)
    return is_counted or _is_in_doublet(target)


def _is_in_doublet(target: Target) -> bool:
    """A writer who joins two words of one meaning, as the law does, has chosen them both."""
    word, thesaurus = target.span.root, target.language.thesaurus
    own = {target.lemma, *(target.entry.words if target.entry else ())}
    for other in word.conjuncts:
        lemma = other.lemma_.lower()
        entry = thesaurus.get(lemma, target.pos)
        if abs(other.i - word.i) <= 2 and not own.isdisjoint(
            [lemma, *(entry.words[:1] if entry else ())]
        ):
            return True
    return False
