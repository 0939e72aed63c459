"""Flags the words that a team has its own swaps for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from wordfit.analyzers.hard_words import COMPLEX_WORD
from wordfit.analyzers.hard_words.candidates import is_mass_plural
from wordfit.analyzers.hard_words.explanations import is_mentioned
from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.results import Fix, Flag
from wordfit.analyzers.rule import Replacements
from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import PHRASE, POS_LETTER, UNIVERSAL_POS
from wordfit.models.language import Language
from wordfit.models.lexical.headwords import Headword
from wordfit.models.words import is_contraction


class ReplacementFinder:
    def __init__(self, language: Language, replacements: Replacements) -> None:
        self._language = language
        self._swaps = dict(replacements.pairs)
        heads = ((words, pos) for words in self._swaps for pos in self._parts_of_speech(words))
        self._index = PhraseIndex(language.inflection, heads, at_once=True)

    def find(self, sentence: Sentence) -> Iterator[Flag]:
        for phrase, headwords in self._index.find(sentence):
            text, start, end, _ = phrase.slot()
            is_whole = phrase.is_free and not is_contraction(text, start, end)
            if (
                is_whole
                and not is_mentioned(phrase)
                and (headword := self._reading(phrase, headwords))
            ):
                yield self._flag(phrase, *headword)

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

    def _flag(self, phrase: Phrase, lemma: str, pos: str) -> Flag:
        """It has no fix if the swap cannot be made to fit, but its message still names it."""
        inflection, swap, span = self._language.inflection, self._swaps[lemma], phrase.span
        form = self._inflected(swap, pos, self._tag(phrase, lemma, pos))
        words = match_case(form or swap, phrase.text)
        edits = form and inflection.reword(span, Edit(phrase.start, phrase.end, words), swap, pos)
        return Flag(
            COMPLEX_WORD.name,
            phrase.start,
            phrase.end,
            self._language.facts.messages[COMPLEX_WORD.name].format(word=phrase.text, fix=words),
            lemma,
            (Fix(words, tuple(edits), swap),) if edits else (),
            (lemma,),
        )
