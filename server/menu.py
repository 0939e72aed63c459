"""The code actions: fixes, and ways to learn more or hear less."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lsprotocol import types

from wordfit.changes import same_findings
from wordfit.errors import SettingsError
from wordfit.findings import Finding, WordReport
from wordfit.server.commands import examples, ignoring, readers, replacing, reports
from wordfit.server.diagnostics import diagnostic
from wordfit.server.documents import Document, Snapshot
from wordfit.server.questions import ANSWER
from wordfit.server.session import Session
from wordfit.settings import RULES
from wordfit.settings.hidden import allowance_name, hides_anything

FIX = types.CodeActionKind.QuickFix
REWRITE = types.CodeActionKind.RefactorRewrite
SOURCE = types.CodeActionKind.Source

_MOST_FOR_ALL_PLACES = 3


class Menu:
    """Actions on one version of a document."""

    def __init__(self, session: Session, document: Document, snapshot: Snapshot) -> None:
        self._session = session
        self._document = document
        self._snapshot = snapshot

    def fixes(self, finding: Finding) -> list[types.CodeAction]:
        fixed = self._diagnostics(finding)
        actions = [
            self._replacement(f"Change “{finding.words}” to “{words}”", FIX, finding, suggestion)
            for words, suggestion in zip(finding.alternatives, finding.suggestions, strict=True)
        ]
        for rank, action in enumerate(actions):
            action.diagnostics, action.is_preferred = fixed, rank == 0
        return actions

    def change_all(self, finding: Finding) -> Iterator[types.CodeAction]:
        """Until the check is complete this is a command, which waits for the other places."""
        editor, snapshot = self._session.editor, self._snapshot
        marked = len(same_findings(snapshot.findings, finding))
        for rank, lemma in enumerate(finding.suggestion_lemmas[:_MOST_FOR_ALL_PLACES]):
            splices = replacing.splices_for_all(snapshot, finding, rank)
            if len(splices) < 2:
                continue
            title = f"Change all “{finding.lemma}” to “{lemma}”"
            if snapshot.is_complete:
                share = "" if len(splices) == marked else f"{len(splices)} of "
                title += f" ({share}{marked} marked places)"
            if snapshot.is_complete and editor.reads_action_literals:
                edit = editor.edit(self._document.uri, snapshot, splices)
                action = types.CodeAction(title, kind=FIX, edit=edit)
            elif editor.applies_edits:
                chosen = {"fingerprint": finding.fingerprint, "lemma": lemma}
                action = self._action(title, FIX, replacing.CHANGE_ALL, **chosen)
            else:
                continue
            action.diagnostics = self._diagnostics(finding)
            yield action

    def simpler_words(self, report: WordReport) -> list[types.CodeAction]:
        return [
            self._replacement(f"Simpler word: “{word}”", REWRITE, report, suggestion)
            for word, suggestion in zip(report.alternatives, report.suggestions, strict=True)
        ]

    def examples(
        self, words: Sequence[str], offset: int, kind: types.CodeActionKind = SOURCE
    ) -> types.CodeAction:
        *others, last = (f"“{word}”" for word in words)
        title = "Show examples of " + " and ".join(filter(None, [", ".join(others), last]))
        position = self._snapshot.text.range(offset, offset).start
        return self._action(title, kind, examples.SHOW_EXAMPLES, position=position)

    def lesson(self, finding: Finding) -> types.CodeAction:
        action = self.examples(finding.lesson_words, finding.start, FIX)
        action.diagnostics = self._diagnostics(finding)
        return action

    def choices(self, finding: Finding) -> list[types.CodeAction]:
        rule, word, scopes = finding.rule, finding.allowance, self._scopes()
        title = "Dismiss this finding"
        actions = [self._action(title, FIX, ignoring.DISMISS, fingerprint=finding.fingerprint)]
        for scope, where in scopes.items():
            title = f"Allow {allowance_name(word)} {where}"
            actions.append(
                self._action(title, FIX, ignoring.ALLOW_WORD, word=word, rule=rule, scope=scope)
            )
        scope, where = next(iter(scopes.items()))
        title = f"Stop flagging {RULES[rule].title} {where}"
        actions.append(self._action(title, FIX, ignoring.TURN_OFF, rule=rule, scope=scope))
        for action in actions:
            action.diagnostics = self._diagnostics(finding)
        return actions

    def about_document(self) -> Iterator[types.CodeAction]:
        yield self._action("Show the report on this text", SOURCE, reports.SHOW_REPORT)
        if hides_anything(self._document.settings):
            yield self._action("Show what is hidden here", SOURCE, ignoring.SHOW_HIDDEN)
        title = "Choose your readers, or say that you are learning English"
        yield self._action(title, SOURCE, readers.CHOOSE_READERS)

    def answers(self) -> Iterator[types.CodeAction]:
        for title in self._session.questions.take_for_menu():
            call = types.Command(title, ANSWER, arguments=[{"title": title}])
            yield types.CodeAction(title, kind=SOURCE, command=call)

    def _scopes(self) -> dict[str, str]:
        """The nearest first."""
        try:
            in_project = self._session.configuration.project(self._document) is not None
        except SettingsError:
            in_project = True
        here = {"project": "in this project"} if in_project else {}
        return here | {"everywhere": "everywhere"}

    def _diagnostics(self, finding: Finding) -> list[types.Diagnostic]:
        """A finding outlives its rule, from when that is turned off until the next check."""
        text, settings = self._snapshot.text, self._document.settings
        return [diagnostic(finding, text, settings)] if finding.rule in settings.rules else []

    def _action(
        self, title: str, kind: types.CodeActionKind, command: str, **argument: object
    ) -> types.CodeAction:
        call = types.Command(title, command, arguments=[{"uri": self._document.uri} | argument])
        return types.CodeAction(title, kind=kind, command=call)

    def _replacement(
        self, title: str, kind: types.CodeActionKind, subject: Finding | WordReport, text: str
    ) -> types.CodeAction:
        editor, snapshot, span = self._session.editor, self._snapshot, (subject.start, subject.end)
        if editor.reads_action_literals:
            edit = editor.edit(self._document.uri, snapshot, [(*span, text)])
            return types.CodeAction(title, kind=kind, edit=edit)
        if editor.applies_edits:
            place = {"version": snapshot.version, "range": snapshot.text.range(*span)}
            return self._action(title, kind, replacing.REPLACE, **place, text=text)
        return types.CodeAction(title, kind=kind)
