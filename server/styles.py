"""Words and sentences written as Markdown or as plain text. In both, text stays text."""

from __future__ import annotations

import re

from wordfit.findings import Example

_CONTROL_OR_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
# Marks that act anywhere; what makes a bare address a link; marks that act at the start of a line.
_ACTIVE = re.compile(r"[\\`*_\[\]<>|&~$@#]|:(?=//)|(?<=www)\.|^ ?[+=-]|^ ?\d+[.)]")


class Plain:
    def text(self, text: str) -> str:
        return _CONTROL_OR_SPACE.sub(" ", text)

    def bold(self, text: str) -> str:
        return self.text(text)

    def example(self, example: Example) -> str:
        text, start, end = example.text, example.start, example.end
        before, after = self.text(text[:start].lstrip()), self.text(text[end:].rstrip())
        return before + self.bold(text[start:end]) + after


class Markdown(Plain):
    def text(self, text: str) -> str:
        return _ACTIVE.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", super().text(text))

    def bold(self, text: str) -> str:
        return f"**{self.text(text)}**" if text else ""
