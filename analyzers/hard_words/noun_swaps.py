"""Whether a team's swap for a noun can take its place, with its determiners and its verb."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.grammar.edits import Edit
from wordfit.models.grammar.syntax import child

if TYPE_CHECKING:
    from spacy.tokens import Token

# The English parser gives these no number, and does not mark these as relative.
_COUNTING = ("a", "an", "another", "both", "each", "every", "few", "many", "much", "several")
_RELATIVES = ("who", "that", "which")


def noun_fits(phrase: Phrase, lemma: str, edits: Sequence[Edit]) -> bool:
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
