"""Spanish nouns for people, which have a gender for each sex."""

from __future__ import annotations

import re
from pathlib import Path

from wordfit.models.lexical.headwords import written_lines

UNACCENTED = str.maketrans("áéíóú", "aeiou")


class People:
    """The list's header gives its format."""

    def __init__(self, path: Path) -> None:
        self.common: set[str] = set()
        """Those with one form for both, such as *docente*."""
        self.feminines: dict[str, dict[str, str]] = {}
        """By the masculine, and then by tag."""
        self.masculines: dict[str, str] = {}
        """By each feminine form that is no word of its own."""
        for kind, *words in map(str.split, written_lines(path)):
            if kind == "common":
                self.common.update(words)
                continue
            for man, _, irregular in (word.partition("/") for word in words):
                woman = irregular or _feminine(man)
                women = re.sub("z$", "c", woman) + ("s" if woman[-1] in "ae" else "es")
                self.feminines[man] = {"fs": woman, "fp": women}
                if kind == "regular":
                    self.masculines |= {woman: man, women: man}

    def __contains__(self, noun: str) -> bool:
        return noun in self.feminines or noun in self.common

    def tag(self, form: str, noun: str) -> str | None:
        """If it is one of the noun's feminine forms."""
        forms = self.feminines.get(noun, {})
        return next((tag for tag, each in forms.items() if each == form), None)


def _feminine(noun: str) -> str:
    return (
        noun[:-1] + "a" if noun[-1] in "oe" else noun[:-2] + noun[-2:].translate(UNACCENTED) + "a"
    )
