"""A finding for a person to read: its line, with the word underlined."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from rich.cells import cell_len, split_graphemes
from rich.text import Text

from wordfit.cli.output import terminal
from wordfit.cli.output.results import LINE_END, Result
from wordfit.cli.output.terminal import printable

STYLES = {"hint": "cyan", "info": "bold blue", "warning": "bold yellow", "error": "bold red"}
ELLIPSIS = "…"
MIN_CONTEXT = 20
# More than any terminal shows, and little enough that a line of a megabyte costs nothing extra.
MAX_CONTEXT = 1000


def show_result(result: Result, text: str) -> None:
    finding, style = result.finding, STYLES[result.severity]
    line, _ = result.shown_position
    number, gutter = f"  {line} | ", f"  {' ' * len(str(line))} | "
    before, word, after = _excerpt(result, text, terminal.console().width - len(gutter))
    choices = ", ".join(finding.alternatives or finding.suggestions)
    terminal.show(
        Text.assemble(
            _heading(result),
            (f"\n{number}", "dim"),
            before,
            (word, style),
            after,
            (f"\n{gutter}", "dim"),
            " " * cell_len(before),
            ("^" * max(1, cell_len(word)), style),
            (f" {printable(choices)}".rstrip(), "green"),
            *(
                Text.assemble((f"\n{margin}", "dim"), line)
                for margin, line in _reasons(result, gutter)
            ),
            "\n",
        )
    )


def show_in_a_line(result: Result) -> None:
    terminal.show(_heading(result))


def _heading(result: Result) -> Text:
    return Text.assemble(
        (f"{printable(result.path)}:{result.where}: ", "bold"),
        (f"{result.severity}: ", STYLES[result.severity]),
        printable(result.finding.message),
        (f" [{result.finding.rule}]", "dim"),
    )


def _reasons(result: Result, gutter: str) -> Iterator[tuple[str, str]]:
    """Wrapped, each line with its margin."""
    width = max(terminal.console().width - len(gutter), MIN_CONTEXT)
    for reason in result.reasons:
        for number, line in enumerate(textwrap.wrap(printable(reason), width)):
            yield gutter.replace("|", " " if number else "="), line


def _excerpt(result: Result, text: str, width: int) -> tuple[str, str, str]:
    """The text before, of and after the word on its first line, cut to fit `width` cells."""
    start, end = result.finding.start, result.finding.end
    if result.place:
        _, text, start, end = result.place
    line_end = LINE_END.search(text, start, end + MAX_CONTEXT)
    stop = line_end.start() if line_end else end + MAX_CONTEXT
    before = _visible(text[start - min(result.shown_position[1] - 1, MAX_CONTEXT) : start]).lstrip(
        " "
    )
    word = _visible(text[start : min(end, stop)])
    after = _visible(text[end:stop]).rstrip(" ")

    room = max(width - cell_len(word), MIN_CONTEXT)
    before = _cut(before, max(room // 2, room - cell_len(after)), keep_end=True)
    return before, word, _cut(after, room - cell_len(before), keep_end=False)


def _visible(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _cut(text: str, cells: int, *, keep_end: bool) -> str:
    if cell_len(text) <= cells:
        return text
    if text.isascii():  # Splitting is slow, and here each character is a cell.
        text = text[-max(cells, 1) :] if keep_end else text[: max(cells, 1)]
    graphemes, _ = split_graphemes(text)
    kept: list[str] = []
    cells -= cell_len(ELLIPSIS)
    for start, end, size in reversed(graphemes) if keep_end else graphemes:
        if (cells := cells - size) < 0:
            break
        kept.append(text[start:end])
    # Half a word reads badly, but text without spaces has to be cut somewhere.
    if " " in kept[-MIN_CONTEXT:]:
        while kept[-1] != " ":
            kept.pop()
    kept.append(ELLIPSIS)
    return "".join(reversed(kept) if keep_end else kept)
