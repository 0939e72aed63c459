"""Whether another verb can stand where a Dutch verb stands, and what must move for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, NamedTuple

from wordfit.models.grammar.edits import Edit
from wordfit.models.nl.noun_phrases import is_attributive

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PREPOSITIONS = ("aan", "bij", "in", "met", "naar", "om", "op", "over", "uit", "van", "voor", "tot")
_MODALS = ("moeten", "willen")
_FIRST_PERSONS = {"me": "ik", "mij": "ik", "ons": "we wij", "je": "je jij jullie", "u": "u"}
_CLAUSE_ENDS = ("PUNCT", "CCONJ", "SCONJ")
_TAKE_BARE_ZIJN = ("kunnen", "mogen", "moeten", "zullen")
_OPEN_AN_OBJECT = ("de", "het", "een", "uw", "je", "dit", "deze", "alle", "altijd", "ook")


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
    yield from _marked_particles(verb)
    if rest and _is_finite(verb) and not _has_r_pronoun([*verb.lefts, *rest]):
        yield rest[-1]


def _marked_particles(verb: Token) -> list[Token]:
    return [t for t in verb.children if t.dep_ == "compound:prt" and not _opens_a_phrase(t)]


def _opens_a_phrase(word: Token) -> bool:
    """*Stelt u op de hoogte* has no *opstellen*, whatever the parser says."""
    following = word.doc[word.i + 1 : word.i + 2]
    return word.lower_ in PREPOSITIONS and any(t.pos_ in ("DET", "NOUN") for t in following)


def _is_in_clause(word: Token) -> bool:
    return word.pos_ not in _CLAUSE_ENDS and word.lower_ != "dat"


def likely_tags(verb: Token) -> list[str]:
    """Every tag, the likeliest first: *verricht* may be three forms."""
    if _is_command(verb):
        return ["present 1s", "present 3s", "", "past singular", "past plural", "participle"]
    subject = _subject(verb)
    is_bare = subject is None and verb.head == verb
    if subject is not None:
        is_bare = subject.lower_ == "ik" or (subject.lower_ in ("je", "jij") and subject.i > verb.i)
    present = ["present 1s", "present 3s"] if is_bare else ["present 3s", "present 1s"]
    past, marks = ["past singular", "past plural"], verb.tag_.split("|")
    is_main = verb.head == verb and subject is not None
    is_done = "inf" not in marks and _auxiliaries(verb) if is_main else "vd" in marks
    if is_done and not _follows_a_modal(verb):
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
    has_zijn: bool
    """Whether the writer's verb makes its perfect with *zijn*."""

    def agree(self, lemma: str, head: str, form: str, is_separable: bool) -> list[Edit] | None:
        """`head` is the verb of a lemma that may be a phrase."""
        verb, is_apart = self.verb, is_separable or " " in lemma
        if not self._admits(lemma, head):
            return None
        edits = [] if self.particle is None else [_dropped(self.particle, verb)]
        if is_attributive(verb) and (lemma in _MODALS or " " in lemma):
            return None
        if lemma in _MODALS:
            bare = self._bare_infinitives()
            has_te = any(word.lower_ == "te" for word in verb.doc[verb.i :])
            # "Dienen" means "moeten" only with "te", and no modal takes one.
            return [*edits, *bare] if bare or not (has_te or lemma == "moeten") else None
        if lemma == "zijn" and not (_is_finite(verb) or _follows_a_modal(verb)):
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

    def sent_to_the_end(self, lemma: str, head: str, rest: str) -> Edit | None:
        """In a main clause, all but the verb itself goes last: *stuurt het pakket terug*."""
        verb = self.verb
        if len(self.span) > 1 or not _is_finite(verb) or not self._admits(lemma, head):
            return None
        if (particle := self.particle) is not None:
            is_after = particle.i > verb.i
            return Edit(particle.idx, particle.idx + len(particle), rest) if is_after else None
        first = verb.head if verb.dep_ == "conj" else verb
        if first.head != first or _is_subordinate(first) or _is_subordinate(verb):
            return None
        # "Wie het pakket retourneert" has its verb last already.
        is_late = {"nsubj", "obj"}.issubset(t.dep_ for t in first.lefts)
        before = takewhile(_is_in_clause, reversed(verb.doc[: verb.i]))
        # So has "Wij kunnen ermee instemmen", whatever the tagger says.
        is_late |= any(map(_is_finite, before))
        if is_late or (last := _last_of_main_clause(verb)) is None:
            return None
        return Edit(last.idx + len(last), last.idx + len(last), f" {rest}")

    def _admits(self, lemma: str, head: str) -> bool:
        verb = self.verb
        particles = (t for t in _marked_particles(verb) if t not in self.span)
        is_stray = any(t != self.particle and t.lower_ in self.verbs.particles for t in particles)
        keeps_zich = lemma in self.verbs.reflexive or not _is_reflexive(verb)
        return not is_stray and keeps_zich and self._keeps_auxiliary(head)

    def _keeps_auxiliary(self, head: str) -> bool:
        """*Heeft plaatsgevonden* must not become *heeft gebeurd*."""
        auxiliaries, takes_zijn = _auxiliaries(self.verb), head in self.verbs.with_zijn
        if "zijn" in auxiliaries and self.has_zijn:
            return takes_zijn
        return not (takes_zijn and auxiliaries)

    def _is_last(self) -> bool:
        """In the cluster that ends a clause, a verb and its particle are one word."""
        verb = self.verb
        if not _is_finite(verb) or _auxiliaries(verb) or is_attributive(verb):
            return True
        opens = any(t.pos_ == "SCONJ" or "betr" in t.tag_.split("|") for t in verb.lefts)
        opens |= _is_subordinate(verb) and all(t.is_punct for t in verb.doc[verb.i + 1 :][:1])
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
    return "pv" in verb.tag_.split("|") or _is_command(verb) or _is_second(verb)


def _is_second(verb: Token) -> bool:
    """Between its subject and its object, *licht* is no adjective and *voltooit* no participle."""
    left, right = ({t.dep_ for t in side} for side in (verb.lefts, verb.rights))
    has_helper = any(dep.startswith(("aux", "cop")) for dep in left | right)
    has_both = "nsubj" in left and not right.isdisjoint(("obj", "compound:prt"))
    return verb.head == verb and has_both and not has_helper


def _is_command(verb: Token) -> bool:
    """The tagger takes the first word of *Vermeld uw naam* for a participle or a noun."""
    if verb.i or "inf" in verb.tag_.split("|"):
        return False
    rest = list(takewhile(_is_in_clause, verb.doc[1:]))
    if any("pv" in t.tag_.split("|") for t in rest) or any(t.lower_ == "door" for t in rest[:1]):
        return False
    has_object = any(
        word.lower_ in _OPEN_AN_OBJECT and before.pos_ != "ADP"
        for before, word in pairwise([verb, *rest])
    )
    return has_object and verb.head == verb and "verl" not in verb.tag_.split("|")


def _follows_a_modal(verb: Token) -> bool:
    """*Kan 400 euro bedragen*, but not *laten plaatsvinden*."""
    helpers = {t.lemma_ for t in verb.children if t.dep_.startswith("aux")}
    return bool(helpers) and helpers.issubset(_TAKE_BARE_ZIJN) and te_before(verb) is None


def _is_subordinate(verb: Token) -> bool:
    """By the words since the last finite verb, since the parser often loses a conjunction."""
    before = takewhile(lambda word: not _is_finite(word), reversed(verb.doc[: verb.i]))
    return any(t.pos_ == "SCONJ" or "betr" in t.tag_.split("|") for t in before)


def _last_of_main_clause(verb: Token) -> Token | None:
    """None unless its end is beyond doubt, and it has no other verb."""
    doc = verb.doc
    for word in doc[verb.i + 1 :]:
        following = word.nbor() if word.text == "," and word.i + 1 < len(doc) else word
        is_joint = following != word and following.lower_ in ("maar", "want", "dus")
        if word.text in ".?!;:" or is_joint or _opens_a_clause(following):
            # The "in" of "participeert er graag in" would have to go.
            return None if word.nbor(-1).pos_ == "ADP" else word.nbor(-1)
        is_verb = word.pos_ in ("VERB", "AUX") and not is_attributive(word)
        if word.is_punct or (is_verb and "nom" not in word.tag_.split("|")):
            return None
    return doc[-1] if doc[-1].is_alpha and doc[-1].pos_ != "ADP" else None


def _opens_a_clause(word: Token) -> bool:
    """Unlike the *dan* of *meer dan tien* and the *als* of *zowel … als*."""
    is_compared = word.lower_ in ("dan", "als") and not _is_finite(word.head)
    is_joined = word.nbor(-1).pos_ in ("CCONJ", "ADP", "ADV")
    has_verb = any(map(_is_finite, takewhile(lambda t: not t.is_punct, word.doc[word.i :])))
    return word.pos_ == "SCONJ" and has_verb and not (is_compared or is_joined)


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
