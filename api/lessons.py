"""Notes and example sentences for words that a writer wants to tell apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from wordfit.analyzers.example_search import ExampleSearch
from wordfit.analyzers.example_terms import Term, find_terms
from wordfit.corpora import TATOEBA
from wordfit.errors import WordfitError
from wordfit.findings import Example, Lesson, WordLesson
from wordfit.models.catalogue import ConfusionSet
from wordfit.models.corpus_store import corpus_files
from wordfit.models.language import Language
from wordfit.prose.normalise import normalise
from wordfit.settings import LANGUAGES

MOST_WORDS = 12
MOST_EXAMPLES = 100
LONGEST_PHRASE = 100


def make_lesson(
    language: Language,
    words: Sequence[str],
    user_sets: Sequence[ConfusionSet],
    count: int,
    near: str,
) -> Lesson:
    """Each word keeps the spelling that it was given. Its first example is the most like `near`."""
    terms = find_terms(language, _plain_words(words, count), user_sets)
    search = ExampleSearch(language, terms, count, near)
    entries, credits, lacking = [], [], {}
    for word, term, chosen in zip(words, terms, search.examples(), strict=True):
        examples = [Example(c.slot.sentence.text, c.slot.start, c.slot.end) for c in chosen]
        entries.append(WordLesson(word, term.note, examples))
        credits += [candidate.credit for candidate in chosen]
        if count and not examples:
            lacking[word] = term
    advice = [*search.problems, *(_advice(language, lacking) if lacking else ())]
    return Lesson(entries, list(dict.fromkeys(credits)), " ".join(dict.fromkeys(advice)))


def _plain_words(words: Sequence[str], count: int) -> list[str]:
    if isinstance(words, str) or len(words) > MOST_WORDS:
        raise WordfitError(f"Give a list of words, {MOST_WORDS} at most.")
    if not 0 <= count <= MOST_EXAMPLES:
        raise WordfitError(f"The count of examples is {count}; it must be 0 to {MOST_EXAMPLES}.")
    if any(len(word) > LONGEST_PHRASE for word in words):
        raise WordfitError(f"A word or phrase may have {LONGEST_PHRASE} characters at most.")
    plain = [normalise(word.lower()) for word in words]
    if not all(plain):
        raise WordfitError("A word is empty.")
    # "say, tell" on a command line is two words, and the comma is part of neither.
    return [word.strip(' ",.;:!?') or word for word in plain]


def _advice(language: Language, lacking: Mapping[str, Term]) -> list[str]:
    banned = [w for w, term in lacking.items() if language.corpus_rules.forbids(term.lemma.split())]
    advice = [f"wordfit shows no sentences with {_listed(banned)}."] if banned else []
    if missing := [word for word in lacking if word not in banned]:
        option = "" if language.code == LANGUAGES[0] else f" --language {language.code}"
        own = f"`wordfit corpus add FILE{option}`"
        if any(file.name == TATOEBA for file in corpus_files(language.code)):
            way = f"Check the spelling, or add sentences of your own with {own}."
        else:
            way = f"For almost any word, run `wordfit corpus add {TATOEBA}{option}` once, or {own}."
        advice.append(f"There are no examples of {_listed(missing)}. {way}")
    return advice


def _listed(words: Sequence[str]) -> str:
    return " or ".join(f"“{word}”" for word in words)
