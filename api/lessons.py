"""Notes and example sentences for words that a writer wants to tell apart."""

from __future__ import annotations

from collections.abc import Sequence

from wordfit.analyzers.clarification import clarification
from wordfit.analyzers.example_choice import Candidate, WritersSentence, choose_varied
from wordfit.analyzers.example_terms import find_terms
from wordfit.analyzers.sentence import Sentence, Slot
from wordfit.findings import Example, Lesson, WordLesson
from wordfit.models.catalogue import ConfusionSet
from wordfit.models.language import Language

BUILT_IN = "Sentences written for wordfit by a language model."


def make_lesson(
    language: Language,
    words: Sequence[str],
    user_sets: Sequence[ConfusionSet],
    count: int,
    near: str,
) -> Lesson:
    terms = find_terms(language, [word.strip().lower() for word in words], user_sets)
    writers = WritersSentence(language, near, terms) if near else None
    entries = []
    for word, term in zip(words, terms, strict=True):
        written = language.example_pool.written_for(term.lemma)
        slots = [Slot(Sentence(text), start, end) for text, start, end, _ in written]
        scores = clarification(language, slots, [term, *(t for t in terms if t != term)])
        candidates = [Candidate(s, BUILT_IN, 0, x) for s, x in zip(slots, scores, strict=True)]
        chosen = [candidate.slot for candidate in choose_varied(candidates, count, writers)]
        examples = [Example(slot.sentence.text, slot.start, slot.end) for slot in chosen]
        entries.append(WordLesson(word, term.note, examples))
    advice = "For more examples, run `wordfit corpus add tatoeba`."
    return Lesson(entries, [BUILT_IN], "" if all(e.examples for e in entries) else advice)
