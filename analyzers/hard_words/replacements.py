"""Flags the words that a team has its own swaps for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wordfit.analyzers.hard_words import COMPLEX_WORD
from wordfit.analyzers.hard_words.candidates import is_mass_plural
from wordfit.analyzers.hard_words.explanations import is_mentioned
from wordfit.analyzers.hard_words.noun_swaps import noun_fits
from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.hard_words.terms import terms_at
from wordfit.analyzers.hard_words.vocabulary import vocabulary_of
from wordfit.analyzers.results import Fix, Flag
from wordfit.analyzers.rule import Replacements
from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import PHRASE, POS_LETTER, UNIVERSAL_POS
from wordfit.models.language import Language
from wordfit.models.lexical.headwords import Headword
from wordfit.models.words import is_contraction

if TYPE_CHECKING:
    from spacy.tokens import Token


class ReplacementFinder:
    def __init__(self, language: Language, replacements: Replacements) -> None:
        self._language = language
        self._swaps = dict(replacements.pairs)
        heads = ((words, pos) for words in self._swaps for pos in self._parts_of_speech(words))
        self._index = PhraseIndex(language.inflection, heads, at_once=True)
        verbs = {(words.split()[0], "v") for words in self._swaps if words.count(" ") == 1}
        self._verbs = PhraseIndex(language.inflection, sorted(verbs), at_once=True)

    def find(self, sentence: Sentence) -> Iterator[Flag]:
        for phrase, headwords in self._index.find(sentence):
            if _is_used(phrase) and (headword := self._reading(phrase, headwords)):
                yield self._flag(phrase, *headword)
        for phrase, verbs in self._verbs.find(sentence):
            later = sentence.tokens.lower[sentence.tokens.index(phrase.end) + 1 :]
            lemmas = {f"{verb} {word}" for verb, _ in verbs for word in later} & self._swaps.keys()
            if lemmas and _is_used(phrase):
                yield from self._parted(phrase, sorted(lemmas))

    def _parted(self, verb: Phrase, lemmas: Sequence[str]) -> Iterator[Flag]:
        """With the particle after the object: *fill it out*."""
        for word in verb.span[0].rights:
            is_particle = word.dep_ in (*self._language.syntax.particles, "advmod")
            if is_particle and word.i > verb.span.end and not any(word.children):
                parted = (each for each in lemmas if each.split()[1] == word.lower_)
                yield from (self._flag(verb, each, "v", word) for each in parted)

    def _listed_parts(self, words: str) -> list[str]:
        """Those that the grammar knows for its head word."""
        inflection, parts = self._language.inflection, words.lower().split()
        heads = {pos: parts[inflection.head(parts, pos)] for pos in UNIVERSAL_POS}
        return [pos for pos, head in heads.items() if inflection.lemmas(head, pos)]

    def _parts_of_speech(self, words: str) -> list[str]:
        """A team's own jargon may be a noun or a verb."""
        return [*(self._listed_parts(words) or "nv"), PHRASE]

    def _reading(self, phrase: Phrase, headwords: Sequence[Headword]) -> Headword | None:
        first, root = phrase.span[0], phrase.span.root
        tagged = "v" if first.pos_ == "VERB" else POS_LETTER.get(root.pos_, PHRASE)
        # An entry for this very form beats one for its dictionary word.
        lemma, pos = max(
            headwords, key=lambda h: (h[0] == phrase.text.lower(), h[1] == tagged, h[1] == PHRASE)
        )
        own, other = self._listed_parts(lemma), self._listed_parts(self._swaps[lemma])
        # `request = "ask for"` is not meant for "your request".
        is_other_use = " " not in lemma and pos in own and pos not in other
        return None if is_other_use and set(own) & set(other) else (lemma, pos)

    def _tag(self, phrase: Phrase, lemma: str, pos: str) -> str:
        forms = self._language.inflection.phrase_forms(lemma, pos)
        tags = [tag for tag, spellings in forms.items() if phrase.text.lower() in spellings]
        # Only the tagger can tell the tense of "put", or "paid" from "has paid".
        if pos == "v" and len(tags) > 1:
            return self._language.inflection.tag(phrase.span[0], lemma.split()[0], pos)
        return next(iter(tags), "")

    def _inflected(self, swap: str, pos: str, tag: str) -> str | None:
        language = self._language
        if not tag or pos != "n":
            return language.inflection.inflect(swap, pos, tag)
        plurals = language.inflection.phrase_forms(swap, pos).get(tag, ())
        usual = (form for form in plurals if not is_mass_plural(language, swap, form))
        return next((form for form in usual if form != swap), swap)

    def _flag(self, phrase: Phrase, lemma: str, pos: str, particle: Token | None = None) -> Flag:
        """It has no fix if the swap cannot be made to fit, but its message still names it."""
        language, swap, label = self._language, self._swaps[lemma], phrase.text
        written = lemma if particle is None else lemma.split()[0]
        form = self._inflected(swap, pos, self._tag(phrase, written, pos))
        words = match_case(form or swap, phrase.text)
        edit = Edit(phrase.start, phrase.end, words)
        edits = (form and language.inflection.reword(phrase.span, edit, swap, pos)) or []
        if particle is not None:
            before, end = particle.nbor(-1), particle.idx + len(particle)
            label = f"{label} … {phrase.sentence.text[particle.idx : end]}"
            # "Log me on" must not become "sign in me".
            is_stranded = edits and before.pos_ == "PRON" and " " in edits[0].text
            dropped = Edit(before.idx + len(before), end, "")
            edits = [*edits, dropped] if edits and not is_stranded else []
        fits = (
            edits and not _breaks_a_term(phrase) and (pos != "n" or noun_fits(phrase, swap, edits))
        )
        return Flag(
            COMPLEX_WORD.name,
            phrase.start,
            phrase.end,
            language.facts.messages[COMPLEX_WORD.name].format(word=label, fix=words),
            lemma,
            (Fix(words, tuple(edits), swap),) if fits else (),
            (lemma,),
        )


def _is_used(phrase: Phrase) -> bool:
    text, start, end, _ = phrase.slot()
    return phrase.is_free and not is_contraction(text, start, end) and not is_mentioned(phrase)


def _breaks_a_term(phrase: Phrase) -> bool:
    (words,) = vocabulary_of(phrase.sentence.language).words([phrase.sentence])
    return any(
        term.start < phrase.start or phrase.end < term.end for term in terms_at(phrase, words)
    )
