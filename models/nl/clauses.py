"""Whether another verb can stand where a Dutch verb stands, and what must move for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from wordfit.models.grammar.edits import Edit
from wordfit.models.nl.noun_phrases import is_attributive

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PREPOSITIONS = ("aan", "bij", "in", "met", "naar", "om", "op", "over", "uit", "van", "voor", "tot")
_MODALS = ("moeten", "willen")
_FIRST_PERSONS = {"me": "ik", "mij": "ik", "ons": "we wij", "je": "je jij jullie", "u": "u"}
_CLAUSE_ENDS = ("PUNCT", "CCONJ", "SCONJ")


class Verbs(NamedTuple):
    with_zijn: set[str]
    """Their perfect is made with *zijn*."""
    reflexive: set[str]
    """Those that keep their meaning with *zich*."""
    particles: set[str]


def te_before(verb: Token) -> Token | None:
    return verb.nbor(-1) if verb.i and verb.nbor(-1).lower_ == "te" else None


def possible_particles(verb: Token) -> Iterator[Token]:
    """The parser takes some for adverbs, so a word that ends the verb's clause counts too."""
    if (te := te_before(verb)) is not None and te.i:
        yield te.nbor(-1)
    rest = list(takewhile(_is_in_clause, verb.doc[verb.i + 1 :]))
    if rest and rest[-1].lower_ == "toe" and any(word.lower_ == "naar" for word in rest):
        return
    yield from (node for node in verb.children if node.dep_ == "compound:prt")
    if rest and _is_finite(verb) and not _has_r_pronoun([*verb.lefts, *rest]):
        yield rest[-1]


def _is_in_clause(word: Token) -> bool:
    return word.pos_ not in _CLAUSE_ENDS and word.lower_ != "dat"


def likely_tags(verb: Token) -> list[str]:
    """Every tag, the likeliest first: *verricht* may be three forms."""
    subject = _subject(verb)
    is_bare = subject is None and verb.head == verb
    if subject is not None:
        is_bare = subject.lower_ == "ik" or (subject.lower_ in ("je", "jij") and subject.i > verb.i)
    present = ["present 1s", "present 3s"] if is_bare else ["present 3s", "present 1s"]
    past, marks = ["past singular", "past plural"], verb.tag_.split("|")
    is_main = verb.head == verb and subject is not None
    if "inf" not in marks and _auxiliaries(verb) if is_main else "vd" in marks:
        return ["participle", "", *past, *present]
    return (
        [*past, "", *present, "participle"]
        if "verl" in marks
        else ["", *present, *past, "participle"]
    )


class Clause(NamedTuple):
    span: Span
    verb: Token
    particle: Token | None
    verbs: Verbs

    def agree(self, lemma: str, head: str, form: str, is_separable: bool) -> list[Edit] | None:
        """`head` is the verb of a lemma that may be a phrase."""
        verb, is_apart = self.verb, is_separable or " " in lemma
        particles = (t for t in verb.children if t.dep_ == "compound:prt" and t not in self.span)
        is_stray = any(t != self.particle and t.lower_ in self.verbs.particles for t in particles)
        if is_stray or not self._keeps_auxiliary(head):
            return None
        if _is_reflexive(verb) and lemma not in self.verbs.reflexive:
            return None
        edits = [] if self.particle is None else [_dropped(self.particle, verb)]
        if is_attributive(verb) and (lemma in _MODALS or " " in lemma):
            return None
        if lemma in _MODALS:
            bare = self._bare_infinitives()
            has_te = any(word.lower_ == "te" for word in verb.doc[verb.i :])
            # "Dienen" means "moeten" only with "te", and no modal takes one.
            return [*edits, *bare] if bare or not (has_te or lemma == "moeten") else None
        if lemma == "zijn" and not _is_finite(verb):
            return None
        if len(self.span) > 1 and self.span[-1].lower_ in PREPOSITIONS:
            # A phrase may follow the verbs that end a clause, but an object may not.
            if form.split()[-1] not in PREPOSITIONS:
                return None if is_apart or self._is_last() else edits
            can_stay_whole = self._is_last() and te_before(verb) is None
            return edits if can_stay_whole or not is_separable else None
        if not is_apart:
            return edits
        if form.split()[-1] in PREPOSITIONS:
            return edits if self._is_before_its_object() else None
        if (te := te_before(self.span[0])) is not None:
            start = te if self.particle is None else self.particle
            if " te " in form:
                return [Edit(start.idx, self.span.start_char, "")]
            return edits if form.startswith("laten ") else None
        return edits if self.particle is None and self._is_last() else None

    def _keeps_auxiliary(self, head: str) -> bool:
        """*Heeft plaatsgevonden* must not become *heeft gebeurd*."""
        auxiliaries, takes_zijn = _auxiliaries(self.verb), head in self.verbs.with_zijn
        if "zijn" in auxiliaries and self.verb.lemma_ in self.verbs.with_zijn:
            return takes_zijn
        return not (takes_zijn and auxiliaries)

    def _is_last(self) -> bool:
        """In the cluster that ends a clause, a verb and its particle are one word."""
        verb = self.verb
        if not _is_finite(verb) or _auxiliaries(verb) or is_attributive(verb):
            return True
        opens = any(t.pos_ == "SCONJ" or "betr" in t.tag_.split("|") for t in verb.lefts)
        return opens and not any(t.dep_.startswith(("nsubj", "obj")) for t in verb.rights)

    def _is_before_its_object(self) -> bool:
        """*Zorgt voor de bouw*, but neither *de bouw zorgt voor* nor *zorgt voor het*."""
        objects = (t for t in self.verb.rights if t.dep_ == "obj" and t.pos_ != "PRON")
        return any(each.left_edge.i == self.span.end for each in objects)

    def _bare_infinitives(self) -> list[Edit]:
        """*Dient het in te vullen* becomes *moet het invullen*."""
        verbs = [t for t in self.verb.children if t.dep_ in ("xcomp", "ccomp")]
        verbs += [t for verb in verbs for t in verb.conjuncts]
        verbs += [t for verb in verbs for t in verb.children if t.dep_.startswith(("aux", "cop"))]
        edits = []
        for verb in sorted(set(verbs)):
            if (te := te_before(verb)) is not None and te.i:
                is_split = te.nbor(-1).dep_ == "compound:prt" and te.nbor(-1).head == verb
                # "Er zorg voor te dragen" has no "voordragen", whatever the parser says.
                if is_split and _has_r_pronoun(self.verb.doc[self.verb.i : te.i]):
                    return []
                edits.append(Edit(te.idx - is_split, verb.idx, ""))
        return edits


def _dropped(particle: Token, verb: Token) -> Edit:
    if particle.i < verb.i:
        return Edit(particle.idx, particle.nbor().idx, "")
    return Edit(particle.idx - 1, particle.idx + len(particle), "")


def _is_finite(verb: Token) -> bool:
    return "pv" in verb.tag_.split("|")


def _has_r_pronoun(words: Iterable[Token]) -> bool:
    """In *hij gaat er niet over*, the last word is a preposition."""
    return any(t.lower_ in ("er", "daar", "hier", "waar") for t in words)


def _subject(verb: Token) -> Token | None:
    subject = next((t for t in verb.children if t.dep_.startswith("nsubj")), None)
    is_shared = subject is None and verb.dep_ in ("conj", "xcomp")
    return _subject(verb.head) if is_shared else subject


def _auxiliaries(verb: Token) -> set[str]:
    """Of the perfect and the passive."""
    found = {t.lemma_ for t in verb.children if t.dep_.startswith(("aux", "cop"))}
    if not found and verb.dep_ == "conj" and not _is_finite(verb):
        return _auxiliaries(verb.head)
    return found & {"hebben", "zijn", "worden"}


def _is_reflexive(verb: Token) -> bool:
    subject = _subject(verb)
    nearby = [*verb.children, *(verb.head.children if verb.dep_ == "xcomp" else ())]
    return any(
        t.lower_ in ("zich", "zichzelf")
        or (
            subject is not None
            and t != subject
            and subject.lower_ in _FIRST_PERSONS.get(t.lower_, "").split()
        )
        for t in nearby
    )
