"""What only a whole document can tell of its paragraphs. Each fact is worked out on first need."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from wordfit.prose.block import Block
from wordfit.prose.builder import Section
from wordfit.prose.contents import Contents
from wordfit.prose.spans import Range

_SHARE_OF_PARAGRAPHS = 0.1
_FEWEST_WEAK_SIGNS = 3


class Context:
    def __init__(
        self,
        source: str,
        contents: Contents,
        sections: list[Section],
        switched_off: list[Range],
        reader: str,
    ) -> None:
        self.source = source
        self.contents = contents
        self.switched_off = switched_off
        """In the text of the contents."""
        self._sections = sections
        self.reader = reader
        """The module that reads its format."""

    @cached_property
    def is_manual(self) -> bool:
        code_blocks = sum(each.code_blocks for each in self._sections) + self.contents.code_blocks
        if self.reader == "source" or self._is_common(
            lambda block: block.has_marked_code, code_blocks
        ):
            return True
        # Plain text has no marks for its code, but one `user_name` does not make a manual.
        tokens = sum(block.code_tokens for block in self._blocks)
        return tokens >= _FEWEST_WEAK_SIGNS and self._is_common(
            lambda block: block.has_marked_code or block.code_tokens > 0, code_blocks
        )

    @cached_property
    def is_mathematical(self) -> bool:
        formulas = sum(block.formulas for block in self._blocks)
        return formulas >= _FEWEST_WEAK_SIGNS and self._is_common(lambda block: block.formulas > 0)

    @cached_property
    def references(self) -> set[str]:
        return {name for section in self._sections for name in section.references}

    @cached_property
    def names(self) -> set[str]:
        return set().union(*[block.name_words for block in self._blocks])

    @cached_property
    def _blocks(self) -> list[Block]:
        return [block for section in self._sections for block in section.blocks]

    def _is_common(self, has_it: Callable[[Block], bool], more: int = 0) -> bool:
        answers = [*map(has_it, self._blocks), *[True] * more]
        return sum(answers) >= _SHARE_OF_PARAGRAPHS * max(1, len(answers))
