"""The chance that some reader finds a word or phrase hard."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wordfit.analyzers.hard_words.target import read_target
from wordfit.analyzers.sentence import Phrase, parse_together
from wordfit.models.language import Language
from wordfit.models.words import WORD

if TYPE_CHECKING:
    from spacy.tokens import Token

# With no marks to fit to, a word between B1 and B2 has an even chance of being hard.
_EVEN_LEVEL, _ODDS_A_LEVEL = 3.5, 1.5
_POS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_PHRASE_POS = ("NOUN", "PROPN", "VERB", "ADJ", "ADP", "DET", "PUNCT")
_FINE_TAGS = ("NNS", "VBG", "VBN", "VBD", "VBZ")
_DEPENDENCIES = ("compound", "amod", "nsubj", "dobj", "obj", "pobj", "nmod", "ROOT", "conj")
_OVER_WORDS = ("zipf", "level", "vector_share", "seen_share")
SIMILARITIES: dict[str, Callable[[Token], Iterable[Token]]] = {
    "root_similarity": lambda token: [token.sent.root],
    "head_similarity": lambda token: [token.head],
    "child_similarity": lambda token: token.children,
    "sibling_similarity": lambda token: token.head.children,
    "most_sibling_similarity": lambda token: token.head.children,
    "left_similarity": lambda token: token.doc[max(0, token.i - 1) : token.i],
    "right_similarity": lambda token: token.doc[token.i + 1 : token.i + 2],
    "left_5_similarity": lambda token: token.doc[max(0, token.i - 5) : token.i],
    "right_5_similarity": lambda token: token.doc[token.i + 1 : token.i + 6],
}
"""The words that each compares a token with."""


_FEATURES = frozenset(
    (
        *("words", "hardest_letters", "letters", "vowels", "upper_share", "hyphens", "is_part"),
        *("is_stopword", "stopwords", "starts_with_stopword", "ends_with_stopword", "heads"),
        *("sentence_length", "relative_position", "sentence_zipf", "rarer_words", "depth"),
        *("children", "slot_score", "slot_lift", *SIMILARITIES),
        *(f"{kind}_{name}" for kind in ("least", "most", "mean") for name in _OVER_WORDS),
        *(f"{side}_{n}" for side in ("previous", "next") for n in ("letters", "zipf", "is_title")),
        *(
            f"phrase_{n}"
            for n in (*_PHRASE_POS, "ends_in_head", "is_whole", "first_zipf", "last_zipf")
        ),
        *(f"{kind}_{name}" for kind in ("pos", "head") for name in _POS),
        *(f"tag_{name}" for name in _FINE_TAGS),
        *(f"dependency_{name}" for name in _DEPENDENCIES),
    )
)


def complexity(language: Language, phrases: Sequence[Phrase]) -> list[float]:
    if not language.hard_word_facts.has_readers_marks:
        return [_by_level(phrase) for phrase in phrases]
    trees = language.trees("complexity", _FEATURES.union(language.lexicon.columns))
    chances: list[float] = trees.probabilities(features(language, phrases, trees.features)).tolist()
    return chances


def _by_level(phrase: Phrase) -> float:
    target = read_target(phrase)
    level = target.language.levels.of_form(phrase.whole, target.lemma, target.pos) or target.level
    return 1 / (1 + math.exp(_ODDS_A_LEVEL * (_EVEN_LEVEL - level)))


def features(
    language: Language, phrases: Sequence[Phrase], wanted: Collection[str] | None = None
) -> list[dict[str, float]]:
    """The costly ones are left out unless `wanted` has them, or is None."""
    parse_together(phrase.sentence for phrase in phrases)
    similarities = [name for name in SIMILARITIES if wanted is None or name in wanted]
    split = [WORD.findall(phrase.text.lower()) or [""] for phrase in phrases]
    fits = language.bilstm.score(
        [p.slot(words[:1]) for p, words in zip(phrases, split, strict=True)]
    )
    rows = []
    for phrase, words, (fit,) in zip(phrases, split, fits, strict=True):
        hardest = min(words, key=language.lexicon.zipf)
        token = next((token for token in phrase.span if token.lower_ == hardest), phrase.span.root)
        row = _of_words(language, words, hardest) | _of_context(language, phrase, token)
        row["slot_score"] = float(fit)
        row["slot_lift"] = row["slot_score"] - math.log(10) * language.lexicon.zipf(words[0])
        rows.append(row | {name: _similarity(name, token) for name in similarities})
    return rows


def _of_words(language: Language, words: list[str], hardest: str) -> dict[str, float]:
    lexicon = language.lexicon
    row = lexicon.values(hardest) | {"words": len(words), "hardest_letters": len(hardest)}
    for name in _OVER_WORDS if len(words) > 1 else ():
        values = [v for word in words if not math.isnan(v := lexicon.value(word, name))]
        if values:
            row |= {f"least_{name}": min(values), f"most_{name}": max(values)}
            row[f"mean_{name}"] = sum(values) / len(values)
    return row


def _of_context(language: Language, phrase: Phrase, token: Token) -> dict[str, float]:
    span, text, lexicon = phrase.span, phrase.text, language.lexicon
    doc = span.doc
    sentence_zipfs = [
        lexicon.zipf(word) for word in phrase.sentence.tokens.words if word.isalpha()
    ] or [0]
    own_zipf = lexicon.zipf(token.lower_)
    row = {
        "letters": len(text),
        "vowels": sum(letter in "aeiouáéíóú" for letter in text.lower()),
        "upper_share": sum(map(str.isupper, text)) / len(text),
        "hyphens": text.count("-"),
        "is_part": span.text != text
        or "-" in phrase.sentence.text[phrase.start - 1 : phrase.end + 1],
        "is_stopword": token.is_stop,
        "stopwords": sum(word.is_stop for word in span),
        "starts_with_stopword": span[0].is_stop,
        "ends_with_stopword": span[-1].is_stop,
        "heads": sum(
            not span.start <= word.head.i < span.end or word.head == word for word in span
        ),
        "sentence_length": len(doc),
        "relative_position": span.start / len(doc),
        "sentence_zipf": sum(sentence_zipfs) / len(sentence_zipfs),
        "rarer_words": sum(zipf < own_zipf for zipf in sentence_zipfs),
        "depth": sum(1 for _ in token.ancestors),
        "children": token.n_lefts + token.n_rights,
    }
    for side, place in (("previous", span.start - 1), ("next", span.end)):
        if 0 <= place < len(doc):
            row[f"{side}_letters"] = len(doc[place])
            row[f"{side}_zipf"] = lexicon.zipf(doc[place].lower_)
            row[f"{side}_is_title"] = doc[place].is_title
    if len(span) > 1:
        row |= {f"phrase_{name}": sum(word.pos_ == name for word in span) for name in _PHRASE_POS}
        row["phrase_ends_in_head"] = span.root == span[-1]
        row["phrase_is_whole"] = len(span) == span.root.right_edge.i + 1 - span.root.left_edge.i
        row["phrase_first_zipf"] = lexicon.zipf(span[0].lower_)
        row["phrase_last_zipf"] = lexicon.zipf(span[-1].lower_)
    row |= {f"pos_{name}": token.pos_ == name for name in _POS}
    row |= {f"tag_{name}": token.tag_ == name for name in _FINE_TAGS}
    row |= {f"dependency_{name}": token.dep_ == name for name in _DEPENDENCIES}
    return row | {f"head_{name}": token.head.pos_ == name for name in _POS[:3]}


def _similarity(name: str, token: Token) -> float:
    others = [other for other in SIMILARITIES[name](token) if other.has_vector and other != token]
    if not others or not token.has_vector:
        return math.nan
    vectors = np.array([word.vector for word in (token, *others)])
    lengths = np.linalg.norm(vectors, axis=1)
    cosines = vectors[1:] @ vectors[0] / (lengths[1:] * lengths[0] + 1e-9)
    return float(cosines.max() if name.startswith("most") else cosines.mean())
