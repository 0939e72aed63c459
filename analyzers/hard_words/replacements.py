"""Flags the words that a team has its own swaps for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wordfit.analyzers.hard_words import COMPLEX_WORD
from wordfit.analyzers.hard_words.candidates import is_mass_plural
from wordfit.analyzers.hard_words.explanations import is_mentioned
from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.hard_words.terms import terms_at
from wordfit.analyzers.hard_words.vocabulary import vocabulary_of
from wordfit.analyzers.results import Fix, Flag
from wordfit.analyzers.rule import Replacements
from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import PHRASE, POS_LETTER, UNIVERSAL_POS
from wordfit.models.grammar.syntax import child
from wordfit.models.language import Language
from wordfit.models.lexical.headwords import Headword
from wordfit.models.words import is_contraction

if TYPE_CHECKING:
    from spacy.tokens import Token

# The English parser gives these no number, and does not mark these as relative.
_COUNTING = ("a", "an", "another", "both", "each", "every", "few", "many", "much", "several")
_RELATIVES = ("who", "that", "which")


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
            edits and not _breaks_a_term(phrase) and (pos != "n" or _noun_fits(phrase, swap, edits))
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


def _noun_fits(phrase: Phrase, lemma: str, edits: Sequence[Edit]) -> bool:
    """The thesaurus has plain nouns, but a team's swap may bring a clause or a determiner."""
    language, noun, words = phrase.sentence.language, phrase.span.root, edits[0].text.lower()
    place = language.inflection.head(words.split(), "n")
    head, *after = words.split()[place:]
    swap = Sentence(language, words).doc
    before = [word for word in noun.lefts if word.i < phrase.span.start]
    is_determined = len(swap) > 1 and swap[0].pos_ in ("DET", "PRON")
    has_clause = after and any(word.pos_ in ("VERB", "AUX") for word in swap[place + 1 :])
    signs = [f"determiner={word.lower_}" for word in before if word.dep_ == "det"]
    if (
        (is_determined and any(word.dep_ != "case" for word in before))
        or (
            has_clause and any(word.dep_ == "poss" or word.morph.get("Poss", []) for word in before)
        )
        or ((after or is_determined) and noun.dep_ in ("compound", "poss"))
        or any(each.applies("", "n", signs) and not each.admits(head) for each in language.frames)
    ):
        return False
    # One that was inflected has the noun's own number.
    if words != lemma.lower():
        return True
    is_plural = any(own != head for own in language.inflection.lemmas(head, "n")[:1])
    is_plural |= any(word.lower_ == head and _is_plural(word) for word in swap)
    # A determiner that the edits change has been made to agree.
    kept = (word for word in before if not any(e.start <= word.idx < e.end for e in edits))
    return is_plural == _is_plural(noun) or not (any(map(_counts, kept)) or _leads_a_verb(noun))


def _is_plural(word: Token) -> bool:
    return "Plur" in word.morph.get("Number", [])


def _counts(word: Token) -> bool:
    has_number = word.dep_ == "det" and bool(word.morph.get("Number", []))
    return has_number or word.dep_ == "nummod" or word.lower_ in _COUNTING


def _leads_a_verb(noun: Token) -> bool:
    """One that shows its number. In English a modal does not, nor any past tense but *was*."""
    is_subject = noun.dep_.startswith("nsubj") or child(noun.head, ("expl",)) is not None
    clauses = [noun.head, *noun.head.conjuncts] if is_subject else []
    for clause in (word for word in noun.rights if word.dep_.endswith("relcl")):
        if (subject := child(clause, ("nsubj",))) is None or subject.lower_ in _RELATIVES:
            clauses.append(clause)
    helpers = (w for verb in clauses for w in verb.children if w.dep_.startswith(("aux", "cop")))
    return any(
        "Fin" in verb.morph.get("VerbForm", [])
        and (verb.tag_ not in ("MD", "VBD") or verb.lemma_ == "be")
        for verb in (*clauses, *helpers)
    )
