"""The changes to a sentence that a suspect's fix needs."""

from __future__ import annotations

from wordfit.analyzers.sentence import Phrase
from wordfit.analyzers.wrong_words.suspects import Suspect
from wordfit.models.catalogue.confusions import PREPOSITION
from wordfit.models.catalogue.prepositions import Context
from wordfit.models.grammar.edits import Edit, match_case


def edits_of(suspect: Suspect) -> tuple[Edit, ...]:
    """None at all if the sentence cannot take the fix."""
    phrase, form, confusion = suspect[:3]
    text, start, end = phrase.sentence.text, phrase.start, phrase.end
    inflection = phrase.sentence.language.inflection
    if " ".join([form, *text[end:].split()[:1]]) in inflection.contracted:
        return ()
    if start == end and (moved := _after_the_object(phrase, form)):
        return moved
    if not form or start == end:
        return _added_or_dropped(phrase, form)
    if confusion.rule == PREPOSITION and (both := _with_its_article(phrase, form, confusion.wrong)):
        return (both,)
    if text[end : end + 3].lower() == "n't":
        return ()
    edit = Edit(start, end, match_case(form, phrase.text))
    return tuple(inflection.replace(phrase.span, edit, confusion.right, confusion.right_pos) or ())


def _added_or_dropped(phrase: Phrase, form: str) -> tuple[Edit, ...]:
    """Where the sentence's first word changes, the capital stays with the first."""
    tokens, start, end = phrase.sentence.tokens, phrase.start, phrase.end
    text, following = tokens.text, tokens.index(end)
    if text[start - 1 : start] == " " and tokens.words[tokens.index(start) - 1][-1] not in '"(.!?:':
        return (Edit(start - 1, end if start < end else start - 1, f" {form}" if form else ""),)
    if text[start - 1 : start].isalnum():
        return (Edit(start, start, f" {form}"),)
    if following == len(tokens.words) or not tokens.words[following].isalpha():
        return ()
    next_start, next_end = tokens.bounds(following, following + 1)
    word = tokens.words[following]
    if not form:
        return (Edit(start, next_end, match_case(word, phrase.text[:1])),)
    is_name = Phrase(phrase.sentence, next_start, next_end).span[0].pos_ == "PROPN" or word == "I"
    return (
        Edit(start, next_end, f"{match_case(form, word[:1])} {word if is_name else word.lower()}"),
    )


def _with_its_article(phrase: Phrase, form: str, wrong: str) -> Edit | None:
    """*With the bus* becomes *by bus*, and *in internet* becomes *on the internet*."""
    language, preposition = phrase.sentence.language, phrase.first_token
    governor, noun = language.syntax.linked_by(preposition)
    pattern = language.prepositions.get(Context("", form, noun.lower_))
    if pattern is None or pattern.article is None or wrong not in pattern.wrong:
        return None
    between = [token.lower_ for token in noun.doc[preposition.i + 1 : noun.i]]
    is_bare = noun.i > preposition.i and not between
    has_article = len(between) == 1 and between[0] in language.syntax.articles
    # "Hit by a car" and "by the bus that left at six" are no set phrases.
    is_particular = language.syntax.is_passive(governor) or any(
        token.dep_ in language.syntax.relatives for token in noun.rights
    )
    if pattern.article and is_bare:
        return Edit(phrase.start, phrase.end, match_case(f"{form} {pattern.article}", phrase.text))
    if not pattern.article and has_article and not is_particular:
        return Edit(phrase.start, noun.idx - 1, match_case(form, phrase.text))
    return None


def _after_the_object(phrase: Phrase, form: str) -> tuple[Edit, ...]:
    """*Explain me the rule* becomes *explain the rule to me*."""
    receiver = phrase.first_token
    end = phrase.sentence.language.syntax.end_of_short_object(receiver, form)
    if end is None:
        return ()
    start, after = receiver.idx, receiver.nbor().idx
    written = phrase.sentence.text[start:after].strip()
    return Edit(end, end, f" {match_case(form, written)} {written}"), Edit(start, after, "")


def with_its_own_verb(suspect: Suspect) -> Suspect:
    """Nobody *tells* hello, so *said me hello* lacks only a preposition."""
    sentence = suspect.phrase.sentence
    language, verb = sentence.language, suspect.phrase.first_token
    if not suspect.phrase.text or not (missing := language.syntax.missing_before_receiver(verb)):
        return suspect
    gap, confusion = verb.nbor().idx, language.confusions.rivals[""][missing]
    return suspect._replace(phrase=Phrase(sentence, gap, gap), form=missing, confusion=confusion)
