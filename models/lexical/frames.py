"""Places in a sentence that only some words can take, such as a verb's before *that*."""

from __future__ import annotations

import fnmatch
import re
import tomllib
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

Signs = Collection[str]
"""What is true of a place, such as `passive` or `next=to`."""


class Frame:
    """A table of `frames.toml`. In all its values, `*` stands for any letters.

    - `example`: a hard word in such a place.
    - `pos`: the parts of speech that it is for.
    - `when`: the signs that the place must all have. `next=a|an` is either, and `!` is not.
    - `of`: if given, it is only for these words of the writer's.
    - `only` or `never`: the substitutes that can, or cannot, stand there.
    """

    def __init__(
        self, example: str, pos: str, when: str, of: str = "*", only: str = "*", never: str = ""
    ) -> None:
        self.example = example
        self._pos = pos.split()
        self._conditions = [(each[0] != "!", _sign(each.lstrip("!"))) for each in when.split()]
        self._of, self._only, self._never = (_any_of(each.split(",")) for each in (of, only, never))

    def applies(self, lemma: str, pos: str, signs: Signs) -> bool:
        return (
            pos in self._pos
            and bool(self._of(lemma))
            and all(any(map(matches, signs)) == wanted for wanted, matches in self._conditions)
        )

    def admits(self, lemma: str) -> bool:
        return bool(self._only(lemma)) and not self.rules_out(lemma)

    def rules_out(self, lemma: str) -> bool:
        """Surer than not admitting it, since no list of all that fit is whole."""
        return bool(self._never(lemma))


def read_frames(path: Path) -> list[Frame]:
    """A language may have none."""
    if not path.exists():
        return []
    return [Frame(**table) for table in tomllib.loads(path.read_text("utf-8"))["frames"]]


def _sign(condition: str) -> Callable[[str], object]:
    name, equals, values = condition.partition("=")
    return _any_of(name + equals + value for value in values.split("|"))


def _any_of(patterns: Iterable[str]) -> Callable[[str], object]:
    return re.compile("|".join(fnmatch.translate(each.strip()) for each in patterns)).match
