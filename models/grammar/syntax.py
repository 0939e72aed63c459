"""A word's place in the parse, for parsers that use Universal Dependencies."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Labels = tuple[str, ...]


def child(token: Token, labels: Labels) -> Token | None:
    return next((node for node in token.children if node.dep_ in labels), None)


class Syntax:
    objects: Labels = ("obj",)
    indirect_objects: Labels = ("iobj",)
    passive_subjects: Labels = ("nsubj:pass",)
    passive_auxiliaries: Labels = ("auxpass", "aux:pass")
    particles: Labels = ("compound:prt",)
    relatives: Labels = ("acl:relcl",)
    clauses: Labels = ("ccomp", "xcomp")
    modifiers: Labels = ("amod", "advmod", "nmod", "nummod", "compound", "appos")
    subordinates: Labels = ("advcl", "ccomp", "csubj", "acl", "acl:relcl")
    prepositional: Labels = ("case",)

    def __init__(self, articles: Labels, indefinite: Labels, markers: Labels) -> None:
        """`markers` are the words that open a verb's clause, such as *that*."""
        self.articles = articles
        self._indefinite = indefinite
        self._markers = markers

    def particle(self, verb: Token) -> Token | None:
        return child(verb, self.particles)

    def is_relative_pronoun(self, token: Token) -> bool:
        return "Rel" in token.morph.get("PronType", None)

    def is_passive(self, verb: Token) -> bool:
        is_reduced = verb.dep_ == "acl" and "Part" in verb.morph.get("VerbForm", [])
        return is_reduced or child(verb, self.passive_auxiliaries) is not None

    def past_a_pronoun(self, text: str, verb_end: int) -> int:
        """Where a verb's object ends, if that is a pronoun; else where the verb does."""
        return verb_end

    def end_of_short_object(self, receiver: Token, preposition: str) -> int | None:
        """The offset of the place after it, if the receiver and its preposition belong there."""
        return None

    def missing_before_receiver(self, verb: Token) -> str:
        """The preposition that it lacks, if no other verb could take its object."""
        return ""

    def object_of(self, verb: Token) -> Token | None:
        """What the verb is done to, wherever the sentence puts it."""
        found = child(verb, self.objects) or child(verb, self.passive_subjects)
        found = found or self._moved_object(verb)
        is_stand_in = found is not None and found.pos_ == "PRON" and found.i < verb.i
        return verb.head if is_stand_in and verb.dep_ in self.relatives else found

    def _moved_object(self, verb: Token) -> Token | None:
        clause = child(verb, self.clauses)
        if clause is not None:
            # "Make me a favor" is parsed as "make me a star" is.
            return clause if self._is_a_thing(clause) else None
        is_participle = "Part" in verb.morph.get("VerbForm", []) and verb.tag_ != "VBG"
        subject = child(verb, ("nsubj",))
        if verb.dep_ in self.relatives and (subject is None or subject.tag_ not in ("WDT", "WP")):
            return verb.head
        if verb.dep_ == "acl" and is_participle:
            return verb.head
        if verb.dep_ == "xcomp" and child(verb, self.passive_auxiliaries):
            return child(verb.head, ("nsubj", *self.passive_subjects))
        if verb.dep_ == "xcomp" and verb.head.dep_ in self.relatives:
            return None if child(verb.head, self.objects) else verb.head.head
        partner = child(verb, ("conj",))
        if partner is not None and partner.i == verb.i + 2:
            return child(partner, self.objects)
        if verb.dep_ == "conj" and is_participle:
            return child(verb.head, self.passive_subjects)
        return None

    def complement(self, verb: Token) -> Token | None:
        """The verb or adjective in "made him *go*" and "made her *happy*"."""
        clause = child(verb, self.clauses)
        return None if clause is None or self._is_a_thing(clause) else clause

    def _is_a_thing(self, clause: Token) -> bool:
        return clause.pos_ == "NOUN"

    def preposition(self, token: Token) -> Token | None:
        """The first that follows this word and depends on it."""
        phrases = (node for node in token.rights if node.dep_.startswith(("obl", "nmod", "obj")))
        return next(filter(None, (child(phrase, ("case",)) for phrase in phrases)), None)

    def linked_by(self, preposition: Token) -> tuple[Token, Token]:
        """The word that governs a preposition, and the word that it governs."""
        return preposition.head.head, preposition.head

    def partner(self, token: Token) -> Token | None:
        """The word that this one most has to suit."""
        if token.pos_ in ("VERB", "AUX"):
            return self.object_of(token) or child(token, ("nsubj",))
        if token.dep_ == "acomp":
            return child(token.head, ("nsubj",))
        if token.pos_ == "NOUN" and token.dep_ not in (*self.objects, "compound"):
            return child(token, ("amod", "compound"))
        return None if token.head == token else token.head

    def frame(self, token: Token) -> str:
        """A verb's complements here; a noun's countability; an adjective's position."""
        if token.pos_ == "NOUN":
            return "compound" if token.dep_ == "compound" else self._countability(token)
        if token.pos_ not in ("VERB", "AUX"):
            is_before = token.dep_ in ("amod", "advmod") and token.head.i > token.i
            return "before" if is_before else "after"
        parts = {"object"} if self.object_of(token) else set()
        for node in token.children:
            if node.dep_ in self.clauses:
                subject = "subject-" if child(node, ("nsubj",)) else ""
                marker = next((n.lower_ for n in node.lefts if n.lower_ in self._markers), "")
                kind = marker or ("ing" if node.tag_ == "VBG" else node.pos_)
                parts.add("object+to" if subject and kind == "to" else subject + kind)
            elif node.dep_ in self.indirect_objects and node.pos_ != "ADP":
                parts.add("dative")
            elif node.dep_ in self.particles:
                parts.add(node.lower_)
        return "+".join(sorted(parts))

    def _countability(self, noun: Token) -> str:
        word = child(noun, ("det", "poss", "nummod"))
        kind = "none" if word is None else "a" if word.lower_ in self._indefinite else "the"
        return f"{kind}+{noun.morph.get('Number', [])}"

    def patterns(self, span: Span) -> dict[str, str]:
        """What a word in this span must go with, by kind of pattern."""
        doc, token = span.doc, span.root
        found = {"frame": self.frame(token)}
        if (other := self.partner(token)) is not None and other.pos_ != "PRON":
            found["partner"] = other.lemma_.lower()
        for kind, place in (("previous", span.start - 1), ("next", span.end)):
            if 0 <= place < len(doc):
                word = doc[place]
                name = self._indefinite[0] if word.lower_ in self._indefinite else word.lower_
                found[kind] = word.pos_ if word.pos_ in ("PROPN", "NUM") else name
        preposition = self.preposition(token)
        if preposition is not None and preposition.i >= span.end:
            found["preposition"] = preposition.lower_
        return found
