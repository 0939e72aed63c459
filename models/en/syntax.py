"""The English parser's own labels, and what only English does with them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from wordfit.models.grammar.syntax import Syntax, child

if TYPE_CHECKING:
    from spacy.tokens import Token

# In "a lot of damage" the object that chooses the verb is "damage".
_MEASURES = frozenset(
    "lot deal bit kind sort type number amount piece plenty couple series range variety load "  # noqa: SIM905
    "most some all many much one part rest each any none half dozen hundred thousand".split()
)
_PRONOUN = re.compile(r" (me|you|him|her|us|them)\b")
_GREETING = re.compile(
    r"(hello|hi|(good)?bye|sorry|thanks|thank you|good ?(morning|afternoon|evening|night))\b", re.I
)
_LONGEST_OBJECT_BEFORE_A_RECEIVER = 4


class EnglishSyntax(Syntax):
    objects = ("dobj",)
    indirect_objects = ("dative",)
    passive_subjects = ("nsubjpass",)
    particles = ("prt",)
    relatives = ("relcl",)
    clauses = ("ccomp", "xcomp", "oprd", "acomp")
    modifiers = (*Syntax.modifiers, "npadvmod", "poss")
    subordinates = (*Syntax.subordinates, "relcl")
    prepositional = ("pobj", "pcomp", "case")

    def __init__(self) -> None:
        super().__init__(("the", "a", "an"), ("a", "an"), ("to", "that"))

    def is_relative_pronoun(self, token: Token) -> bool:
        is_wh_word = token.tag_ in ("WDT", "WP", "WP$") and token.head.dep_ in self.relatives
        return is_wh_word or super().is_relative_pronoun(token)

    def object_of(self, verb: Token) -> Token | None:
        found = super().object_of(verb)
        while found is not None and found.lemma_.lower() in _MEASURES:
            of = next((node for node in found.rights if node.lower_ == "of"), None)
            measured = of and child(of, ("pobj",))
            if not measured:
                break
            found = measured
        return found

    def past_a_pronoun(self, text: str, verb_end: int) -> int:
        pronoun = _PRONOUN.match(text, verb_end)
        return pronoun.end() if pronoun else verb_end

    def end_of_short_object(self, receiver: Token, preposition: str) -> int | None:
        text, after = receiver.doc.text, receiver.idx + len(receiver)
        if preposition != "to" or not receiver.i or not _PRONOUN.match(text, receiver.idx - 1):
            return None
        verb = receiver.nbor(-1)
        if verb.lemma_ == "say" and (greeting := _GREETING.match(text, after + 1)):
            return greeting.end()
        things = (t for t in verb.rights if t.dep_ in self.objects and t.left_edge.i > receiver.i)
        if (thing := next(things, None)) is None or thing.left_edge.i != receiver.i + 1:
            return None
        is_short = thing.i - receiver.i <= _LONGEST_OBJECT_BEFORE_A_RECEIVER
        return thing.idx + len(thing) if is_short and thing.right_edge == thing else None

    def missing_before_receiver(self, verb: Token) -> str:
        pronoun = _PRONOUN.match(verb.doc.text, verb.idx + len(verb))
        is_greeting = pronoun and _GREETING.match(verb.doc.text, pronoun.end() + 1)
        return "to" if verb.lemma_ == "say" and is_greeting else ""

    def _is_a_thing(self, clause: Token) -> bool:
        """So is the activity in "do *jogging*"."""
        after_do = clause.head.lemma_ in ("do", "make") and clause.i == clause.head.i + 1
        return super()._is_a_thing(clause) or (after_do and clause.tag_ == "VBG")

    def preposition(self, token: Token) -> Token | None:
        return next((node for node in token.rights if node.dep_ in ("prep", "dative")), None)

    def linked_by(self, preposition: Token) -> tuple[Token, Token]:
        if preposition.dep_ in ("aux", "mark"):
            return super().linked_by(preposition)
        governed = child(preposition, ("pobj", "pcomp"))
        if governed is None and preposition.dep_ in self.particles:
            governed = child(preposition.head, self.objects)
        return preposition.head, governed or preposition
