"""The keys of a settings table: what each may hold, and how it combines with weaker settings."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace

from wordfit.errors import SettingsError
from wordfit.settings import LANGUAGES, LEVELS, RULES, SEVERITIES, Settings, UserSet
from wordfit.settings_patterns import parse_pattern

KEYS = ("level", "languages", "exclude", "source-files", "rules", "allowed", "dismissed", "sets")
SET_KEYS = ("words", "pos", "notes", "language")
PARTS_OF_SPEECH = ("verb", "noun", "adjective", "adverb")
MAX_SET_WORDS = 8


class _Mistake(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}" if key else problem)


def overlay(settings: Settings, table: object, source: str, prefix: str = "") -> Settings:
    """Lays `table` over `settings`. `source` and the table's key, `prefix`, locate a mistake."""
    try:
        for name, value in _table(table, prefix, KEYS, "setting").items():
            settings = _overlay_key(settings, name, value, f"{prefix}.{name}".lstrip("."))
    except _Mistake as mistake:
        raise SettingsError(f"{source}: {mistake}") from None
    return settings


def normal_word(word: str) -> str:
    """The word as the checker compares it."""
    return unicodedata.normalize("NFC", word).replace("’", "'").strip().lower()


def _overlay_key(settings: Settings, name: str, value: object, key: str) -> Settings:
    match name:
        case "level":
            return replace(settings, level=_choice(value, key, LEVELS, "level"))
        case "languages":
            languages = [_choice(each, key, LANGUAGES, "language") for each in _list(value, key)]
            if not languages:
                raise _Mistake(key, 'expected at least one language, as in ["en"].')
            return replace(settings, languages=tuple(dict.fromkeys(languages)))
        case "exclude":
            patterns = [_pattern(each, key) for each in _list(value, key)]
            return replace(settings, exclude=(*settings.exclude, *patterns))
        case "source-files":
            if not isinstance(value, bool):
                raise _Mistake(key, "expected true or false, with no quotes.")
            return replace(settings, source_files=value)
        case "rules":
            severity = dict(settings.severity)
            for rule, each in _table(value, key, RULES, "rule").items():
                severity[rule] = _choice(each, f"{key}.{rule}", SEVERITIES, "severity")
            return replace(settings, severity=severity)
        case "allowed":
            allowed = dict(settings.allowed)
            for rule, words in _table(value, key, RULES, "rule").items():
                earlier = allowed.get(rule, frozenset())
                allowed[rule] = earlier.union(_words(words, f"{key}.{rule}"))
            return replace(settings, allowed=allowed)
        case "dismissed":
            fingerprints = {
                _fingerprint(each, f"{key}.{rule}")
                for rule, entries in _table(value, key, RULES, "rule").items()
                for each in _list(entries, f"{key}.{rule}")
            }
            return replace(settings, dismissed=settings.dismissed | fingerprints)
        case _:
            if not isinstance(value, list | tuple):
                raise _Mistake(key, f"expected a list of tables: head each one with [[{key}]].")
            sets = [_user_set(each, f"{key}[{number}]") for number, each in enumerate(value, 1)]
            return replace(settings, sets=tuple(dict.fromkeys((*settings.sets, *sets))))


def _user_set(value: object, key: str) -> UserSet:
    table = _table(value, key, SET_KEYS, "key")
    for required in ("words", "pos"):
        if required not in table:
            raise _Mistake(key, f'"{required}" is missing.')
    words = tuple(dict.fromkeys(_words(table["words"], f"{key}.words")))
    if not 2 <= len(words) <= MAX_SET_WORDS or any(len(word.split()) != 1 for word in words):
        raise _Mistake(f"{key}.words", f"expected 2 to {MAX_SET_WORDS} different single words.")
    notes = _table(table.get("notes", {}), f"{key}.notes", words, "word")
    return UserSet(
        words=words,
        pos=_choice(table["pos"], f"{key}.pos", PARTS_OF_SPEECH, "part of speech"),
        notes=tuple((word, _text(note, f"{key}.notes.{word}")) for word, note in notes.items()),
        language=_choice(table.get("language", "en"), f"{key}.language", LANGUAGES, "language"),
    )


def _pattern(value: object, key: str) -> str:
    pattern = _text(value, key)
    try:
        parse_pattern(pattern)
    except ValueError:
        raise _Mistake(key, f'"{pattern}" is not a pattern as in .gitignore.') from None
    return pattern


def _fingerprint(value: object, key: str) -> str:
    text = _text(value, key)
    if not re.fullmatch("[0-9a-f]{16}", text):
        raise _Mistake(key, f'"{text}" is not a fingerprint. Words belong under "allowed".')
    return text


def _words(value: object, key: str) -> list[str]:
    return [normal_word(_text(each, key)) for each in _list(value, key)]


def _choice(value: object, key: str, choices: Collection[str], kind: str) -> str:
    if not isinstance(value, str):
        raise _Mistake(key, f"expected a {kind} in quotes: {', '.join(choices)}.")
    if value.lower() not in choices:
        raise _unknown(value, key, choices, kind)
    return value.lower()


def _table(value: object, key: str, names: Collection[str], kind: str) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise _Mistake(key, f"expected a table with any of these keys: {', '.join(names)}.")
    for name in value:
        # In TOML a line added at the end of the file lands in the last table.
        if name not in names and name in KEYS:
            raise _Mistake(key, f'"{name}" is not a {kind}. Move it above this table.')
        if name not in names:
            raise _unknown(str(name), key, names, kind)
    return value


def _list(value: object, key: str) -> Collection[object]:
    if not isinstance(value, list | tuple):
        raise _Mistake(key, 'expected a list, as in ["one", "two"].')
    return value


def _text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise _Mistake(key, "expected text in quotes.")
    return value


def _unknown(name: str, key: str, choices: Collection[str], kind: str) -> _Mistake:
    name = name[:80]
    nearest = difflib.get_close_matches(name.lower(), choices, n=1, cutoff=0.5)
    guess = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return _Mistake(key, f'unknown {kind} "{name}".{guess} The choices are {", ".join(choices)}.')
