"""All that a sentence's analysis depends on."""

from __future__ import annotations

from collections.abc import Iterable

from wordfit.analyzers.rule import Profile
from wordfit.prose import Sentence
from wordfit.settings import Settings

Key = tuple[Profile, str]
"""A sentence's analysis is the same wherever this is."""


def profile_of(language: str, settings: Settings) -> Profile:
    sets = tuple(user_set for user_set in settings.sets if user_set.language == language)
    rules = tuple(sorted(settings.rules))
    return Profile(
        language, settings.level, rules, sets, settings.first_language, settings.replacements
    )


def profiles_of(settings: Settings) -> dict[str, Profile]:
    return {code: profile_of(code, settings) for code in settings.languages}


def analysis_keys(sentences: Iterable[Sentence], settings: Settings) -> dict[Sentence, Key]:
    """For those that are in one of the writer's languages, in order."""
    profiles = profiles_of(settings)
    return {
        sentence: (profiles[sentence.language], sentence.model_text)
        for sentence in sentences
        if sentence.language in profiles
    }
