"""A word's place in the parse. English labels and Universal Dependencies are both read."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OBJECT = ("dobj", "obj")
_PASSIVE_SUBJECT = ("nsubjpass", "nsubj:pass")
_PARTICLE = ("prt", "compound:prt")
_RELATIVE = ("relcl", "acl:relcl")
_CLAUSE = ("ccomp", "xcomp", "oprd", "acomp")
# In "a lot of damage" the object that chooses the verb is "damage".
_MEASURES = frozenset(
    "lot deal bit kind sort type number amount piece plenty couple series range variety load "  # noqa: SIM905
    "most some all many much one part rest each any none half dozen hundred thousand".split()
)


def child(token: Token, labels: tuple[str, ...]) -> Token | None:
    return next((node for node in token.children if node.dep_ in labels), None)


def particle(verb: Token) -> Token | None:
    return child(verb, _PARTICLE)


def object_of(verb: Token) -> Token | None:
    """What the verb is done to, wherever the sentence puts it."""
    found = child(verb, _OBJECT) or child(verb, _PASSIVE_SUBJECT) or _moved_object(verb)
    if found is not None and found.pos_ == "PRON" and found.i < verb.i and verb.dep_ in _RELATIVE:
        found = verb.head
    while found is not None and found.lemma_.lower() in _MEASURES:
        of = next((node for node in found.rights if node.lower_ == "of"), None)
        measured = of and child(of, ("pobj",))
        if not measured:
            break
        found = measured
    return found


def _moved_object(verb: Token) -> Token | None:
    clause = child(verb, _CLAUSE)
    if clause is not None:
        # "Make me a favor" is parsed as "make me a star" is.
        return clause if _is_a_thing(clause) else None
    is_participle = "Part" in verb.morph.get("VerbForm", []) and not verb.lower_.endswith("ing")
    subject = child(verb, ("nsubj",))
    if verb.dep_ in _RELATIVE and (subject is None or subject.tag_ not in ("WDT", "WP")):
        return verb.head
    if verb.dep_ == "acl" and is_participle:
        return verb.head
    if verb.dep_ == "xcomp" and child(verb, ("auxpass",)):
        return child(verb.head, ("nsubj", *_PASSIVE_SUBJECT))
    if verb.dep_ == "xcomp" and verb.head.dep_ in _RELATIVE and not child(verb.head, _OBJECT):
        return verb.head.head
    partner = child(verb, ("conj",))
    if partner is not None and partner.i == verb.i + 2:
        return child(partner, _OBJECT)
    if verb.dep_ == "conj" and is_participle:
        return child(verb.head, _PASSIVE_SUBJECT)
    return None


def complement(verb: Token) -> Token | None:
    """The verb or adjective in "made him *go*" and "made her *happy*"."""
    clause = child(verb, _CLAUSE)
    return None if clause is None or _is_a_thing(clause) else clause


def _is_a_thing(clause: Token) -> bool:
    """A noun, or the activity in "do *jogging*"."""
    after_do = clause.head.lemma_ in ("do", "make") and clause.i == clause.head.i + 1
    return clause.pos_ == "NOUN" or (after_do and clause.tag_ == "VBG")


def partner(token: Token) -> Token | None:
    """The word that this one most has to suit."""
    if token.pos_ in ("VERB", "AUX"):
        return object_of(token) or child(token, ("nsubj",))
    if token.dep_ == "acomp":
        return child(token.head, ("nsubj",))
    if token.pos_ == "NOUN" and token.dep_ not in (*_OBJECT, "compound"):
        return child(token, ("amod", "compound"))
    return None if token.head == token else token.head


def frame(token: Token) -> str:
    """The complements that a verb takes here; a noun's countability; an adjective's position."""
    if token.pos_ == "NOUN":
        determiner = child(token, ("det", "poss", "nummod"))
        kind = "none" if determiner is None else "a" if determiner.lower_ in ("a", "an") else "the"
        return "compound" if token.dep_ == "compound" else f"{kind}+{token.morph.get('Number', [])}"
    if token.pos_ not in ("VERB", "AUX"):
        return "before" if token.dep_ in ("amod", "advmod") and token.head.i > token.i else "after"
    parts = {"object"} if object_of(token) else set()
    for node in token.children:
        if node.dep_ in _CLAUSE:
            subject = "subject-" if child(node, ("nsubj",)) else ""
            marker = next((n.lower_ for n in node.lefts if n.lower_ in ("to", "that")), "")
            kind = marker or ("ing" if node.tag_ == "VBG" else node.pos_)
            parts.add("object+to" if subject and kind == "to" else subject + kind)
        elif node.dep_ in ("dative", "iobj") and node.pos_ != "ADP":
            parts.add("dative")
        elif node.dep_ in _PARTICLE:
            parts.add(node.lower_)
    return "+".join(sorted(parts))


def patterns(span: Span) -> dict[str, str]:
    """What a word in this span must go with, by kind of pattern."""
    doc, token = span.doc, span.root
    found = {"frame": frame(token)}
    if (other := partner(token)) is not None and other.pos_ != "PRON":
        found["partner"] = other.lemma_.lower()
    for kind, place in (("previous", span.start - 1), ("next", span.end)):
        if 0 <= place < len(doc):
            word = doc[place]
            found[kind] = word.pos_ if word.pos_ in ("PROPN", "NUM") else word.lower_
            found[kind] = "a" if found[kind] == "an" else found[kind]
    preposition = next((n for n in token.rights if n.dep_ in ("prep", "dative")), None)
    if preposition is not None and preposition.i >= span.end:
        found["preposition"] = preposition.lower_
    return found
