"""Commands that give a text's level, and its report."""

from __future__ import annotations

import asyncio

from wordfit.errors import WordfitError
from wordfit.reporting import Report, html_page
from wordfit.server.commands.command import Commands, InDocument
from wordfit.server.documents import Document
from wordfit.server.pages import store_page
from wordfit.server.session import Session

SHOW_REPORT = "wordfit.showReport"


async def _text_level(session: Session, document: Document, _: InDocument) -> object:
    """A status bar asks unbidden, so a text that can have no level is no error."""
    if document.markup is None:
        return None
    snapshot, level_of = document.snapshot, session.checker.reporter.level
    try:
        found = await asyncio.to_thread(
            level_of, snapshot.text.content, document.markup, document.settings
        )
    except WordfitError:
        return None
    return found.level and {"level": found.level, "score": found.score, "version": snapshot.version}


async def _report_page(session: Session, document: Document, _: InDocument) -> object:
    report, html = await _report(session, document)
    return {"title": document.name, "summary": report.summary, "html": html}


async def _show_report(session: Session, document: Document, _: InDocument) -> None:
    report, html = await _report(session, document)
    summary = " ".join([f"{document.name}: {report.summary}", *report.notes])
    try:
        file = store_page(f"report {document.name}", html, ".html")
    except OSError as error:
        session.editor.show(f"{summary} The report cannot be stored: {error.strerror}.")
        return
    # An editor may say that it has opened the page where there is no browser to see it in.
    session.editor.show(f"{summary} The report is in {file}")
    if session.editor.shows_documents:
        await session.editor.open(file, in_browser=True)


async def _report(session: Session, document: Document) -> tuple[Report, str]:
    await session.scheduler.settled(document)
    if (markup := document.markup) is None:
        raise WordfitError(f"{document.name} is not checked, so it has no report.")
    text, settings, checker = document.snapshot.text.content, document.settings, session.checker

    def make() -> tuple[Report, str]:
        report = checker.report(text, markup, settings)
        return report, html_page([(document.name, report)])

    return await asyncio.to_thread(make)


COMMANDS: Commands = {
    "wordfit.textLevel": (_text_level, InDocument),
    "wordfit.reportPage": (_report_page, InDocument),
    SHOW_REPORT: (_show_report, InDocument),
}
