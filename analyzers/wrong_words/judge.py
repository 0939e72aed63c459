"""The last word on a fix: the chance that a teacher would make it."""

from __future__ import annotations

import math
from collections.abc import Sequence

from wordfit.analyzers import collocation
from wordfit.analyzers.sentence import Phrase
from wordfit.analyzers.wrong_words.mending import Mended
from wordfit.analyzers.wrong_words.patterns import find_pattern, link_at
from wordfit.models.catalogue.confusions import PREPOSITION
from wordfit.models.grammar.inflection import POS_LETTER
from wordfit.models.language import Language
from wordfit.models.scorers.masked import Fit
from wordfit.models.scorers.scorer import Slot

_POS_CODES = "vnarqp"
_RAREST_WORD = 2.0

FEATURES = collocation.FEATURES | {
    *(
        "chance",
        "doubt",
        "early_doubt",
        "odds",
        "other_fixes",
        "doubt_left",
        "doubt_beside",
        "edits",
    ),
    *("rate", "times_seen", "grade", "is_make_do", "is_preposition", "adds", "drops"),
    *(
        "pos",
        "changes_pos",
        "tagged_as_wrong",
        "tagged_as_right",
        "is_auxiliary",
        "zipf",
        "own_zipf",
    ),
    *("own", "other", "margin", "behind_best", "own_behind_best", "both"),
    *("in_pattern", "error_in_pattern", "own_in_pattern", "is_infinitive"),
    *("words_before", "words_after", "unknown_words", "names_near"),
}


def judge(language: Language, fixes: Sequence[Mended]) -> list[float]:
    trees = language.trees("judge", FEATURES)
    chances: list[float] = trees.probabilities(features(language, fixes)).tolist()
    return chances


def features(language: Language, fixes: Sequence[Mended]) -> list[dict[str, float]]:
    fits = language.masked_model.read(list(map(_masked_slot, fixes)))
    return [
        _of_tagger(fix)
        | _of_masked_model(fix, fit)
        | _of_words(language, fix)
        | _of_counts(language, fix)
        for fix, fit in zip(fixes, fits, strict=True)
    ]


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-4) / (1 - chance + 1e-4))


def _of_tagger(fix: Mended) -> dict[str, float]:
    suspect = fix.suspect
    return {
        "chance": log_odds(suspect.chance),
        "doubt": log_odds(suspect.doubt),
        "early_doubt": suspect.early_doubt,
        "odds": suspect.odds,
        "other_fixes": 1 - suspect.chance / suspect.doubt,
        "doubt_left": fix.doubt_left,
        "doubt_beside": fix.doubt_beside,
        "edits": len(fix.edits),
    }


def _masked_slot(fix: Mended) -> Slot:
    """A missing word has a place only in the mended sentence."""
    phrase, form = fix.suspect.phrase, fix.suspect.form
    words = [word for word in (phrase.text.lower(), form) if word]
    return (phrase if phrase.text else fix.fixed).slot(words)


def _of_masked_model(fix: Mended, fit: Fit) -> dict[str, float]:
    own, other = (
        fit.estimate(word) if word else math.nan
        for word in (fix.suspect.phrase.text.lower(), fix.suspect.form)
    )
    return {
        "own": own,
        "other": other,
        "margin": other - own,
        "behind_best": other - fit.best,
        "own_behind_best": own - fit.best,
        "both": other - own + 2 * log_odds(fix.suspect.chance),
    }


def _of_words(language: Language, fix: Mended) -> dict[str, float]:
    (phrase, form, confusion, *_), zipf = fix.suspect, language.bilstm.zipf
    tokens, token, right = phrase.sentence.tokens, phrase.first_token, fix.fixed.first_token
    index = tokens.index(phrase.start)
    return {
        "rate": math.log(confusion.rate),
        "times_seen": confusion.times_seen,
        "grade": confusion.grade,
        "is_make_do": confusion.rule == "make-do",
        "is_preposition": confusion.rule == PREPOSITION,
        "adds": not confusion.wrong,
        "drops": not confusion.right,
        "pos": _POS_CODES.index(confusion.wrong_pos),
        "changes_pos": confusion.wrong_pos != confusion.right_pos,
        "tagged_as_wrong": POS_LETTER.get(token.pos_) == confusion.wrong_pos,
        "tagged_as_right": POS_LETTER.get(right.pos_) == confusion.right_pos,
        "is_auxiliary": token.dep_.startswith("aux") and token.pos_ == "AUX",
        "is_infinitive": "PART" in (token.pos_, right.pos_),
        "zipf": zipf(form),
        "own_zipf": zipf(phrase.text.lower()),
        "words_before": index,
        "words_after": len(tokens.words) - index,
        "unknown_words": sum(word.islower() and zipf(word) < _RAREST_WORD for word in tokens.words),
        "names_near": sum(word.istitle() for word in tokens.words[max(1, index - 2) : index + 3]),
    }


def _of_counts(language: Language, fix: Mended) -> dict[str, float]:
    phrase, _, confusion = fix.suspect[:3]
    if confusion.rule != PREPOSITION:
        own, other = (word.split()[0] for word in (confusion.wrong, confusion.right))
        return collocation.features(language, phrase.span, own, [other])[0]
    wrong, form = confusion[:2]
    found, as_written = (
        find_pattern(language, link_at(language, where.first_token, word), wrong)
        for where, word in ((fix.fixed, form), (phrase, wrong))
    )
    return {
        "in_pattern": found is not None,
        "error_in_pattern": found is not None and wrong in found.pattern.wrong,
        "own_in_pattern": as_written is not None,
        "preposition_lift": preposition_lift(language, fix.fixed, form),
        "own_preposition_lift": preposition_lift(language, phrase, wrong),
    }


def preposition_lift(language: Language, place: Phrase, preposition: str) -> float:
    """How much the governing word favours this preposition."""
    if not preposition:
        return math.nan
    governor = link_at(language, place.first_token, preposition).before
    return collocation.lift(language, governor.lemma_.lower(), f"preposition={preposition}")
