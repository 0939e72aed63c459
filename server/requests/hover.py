"""`textDocument/hover`"""

from __future__ import annotations

from lsprotocol import types

from wordfit.findings import Finding, RunningWord, messages_in
from wordfit.server import lessons
from wordfit.server.documents import Document
from wordfit.server.session import Session
from wordfit.server.styles import Markdown, Plain
from wordfit.server.words import is_about_usage


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    document = session.documents.get(params.text_document.uri)
    if document is None or (snapshot := await document.checked()) is None:
        return None
    offset = snapshot.text.offset(params.position)
    kind, style = types.MarkupKind.PlainText, Plain()
    if session.editor.reads_markdown:
        kind, style = types.MarkupKind.Markdown, Markdown()

    word = await session.words.word(document, snapshot, offset)
    findings = snapshot.findings_in(offset, offset)
    paragraphs = _about_word(word, document.settings.level, style) if word else []
    if findings and (findings[0].suggestions or is_about_usage(findings[0])):
        lesson = await _about_finding(session, document, findings[0], style)
        paragraphs = lesson + paragraphs if is_about_usage(findings[0]) else paragraphs + lesson
    elif report := await session.words.describe(document, snapshot, offset):
        paragraphs += _listed("hover-simpler", report.language, report.alternatives, style)
    subject = findings[0] if findings else word
    if subject is None or not paragraphs:
        return None
    content = types.MarkupContent(kind, "\n\n".join(paragraphs))
    return types.Hover(content, snapshot.text.range(subject.start, subject.end))


async def _about_finding(
    session: Session, document: Document, finding: Finding, style: Plain
) -> list[str]:
    # Editors show the diagnostic beside the hover, and it names the best fix.
    alternatives = finding.alternatives if len(finding.alternatives) > 1 else []
    if not is_about_usage(finding):
        return _listed("hover-simpler", finding.language, alternatives, style)
    lesson = await session.words.brief(document, finding)
    return [
        *_listed("hover-better", finding.language, alternatives, style),
        *map(style.text, lessons.explanation(finding, lesson)),
        *lessons.brief(lesson, style),
        *map(style.text, lessons.required_credits(lesson)),
    ]


def _about_word(word: RunningWord, reader_level: str, style: Plain) -> list[str]:
    if word.level_name is None:
        return []
    messages = messages_in(word.language)
    # CEFR names sort from easy to hard.
    level = messages[
        "hover-level-above" if word.level_name > reader_level else "hover-level"
    ].format(word=style.bold(word.text), level=word.level_name.upper(), reader=reader_level.upper())
    meaning = style.text(messages["hover-meaning"].format(meaning=word.definition))
    return [level, meaning] if word.definition else [level]


def _listed(message: str, language: str, words: list[str], style: Plain) -> list[str]:
    if not words:
        return []
    listed = ", ".join([style.bold(words[0]), *map(style.text, words[1:])])
    return [messages_in(language)[message].format(words=listed)]
