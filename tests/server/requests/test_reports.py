from pathlib import Path

from pygls.uris import to_fs_path

EASY = "I have a cat. I did a mistake."
HARD = " Notwithstanding the foregoing, the proprietor disclaims liability for any negligence."
SHOW = "Show the report"


def test_the_level_and_the_page_follow_unsaved_edits(editor, project):
    buffer = editor.open(project / "a.md", EASY)
    buffer.settled()
    before = editor.command("wordfit.textLevel", {"uri": buffer.uri})
    buffer.append(HARD)
    page = editor.command("wordfit.reportPage", {"uri": buffer.uri})
    after = editor.command("wordfit.textLevel", {"uri": buffer.uri})
    assert before["level"] == "a1" and after["level"] > "a2"
    assert after["version"] > before["version"]
    assert page["title"] == "a.md" and after["level"].upper() in page["summary"]
    assert "negligence" in page["html"] and 'data-fix="made"' in page["html"]


def test_the_page_follows_a_change_of_settings(editor, project):
    buffer = editor.open(project / "a.md", EASY)
    buffer.settled()
    editor.configure({"level": "a2"})
    assert "reader at A2" in editor.command("wordfit.reportPage", {"uri": buffer.uri})["summary"]


def test_the_action_opens_the_page_in_a_browser(editor, project):
    buffer = editor.open(project / "a.md", EASY)
    buffer.settled()
    buffer.choose("did", SHOW)
    (opened,) = editor.params("window/showDocument")
    file = Path(to_fs_path(opened["uri"]))
    assert opened["external"] and file.suffix == ".html" and project not in file.parents
    assert "about level A1" in file.read_text(encoding="utf-8")


def test_a_client_that_cannot_open_it_is_told_the_level_and_the_file(bare_editor, project):
    buffer = bare_editor.open(project / "a.md", EASY)
    buffer.settled()
    buffer.choose("did", SHOW)
    (message,) = bare_editor.shown()
    assert "about level A1" in message and Path(message.partition("report is in ")[2]).is_file()
    assert bare_editor.params("window/showDocument") == []


def test_a_document_that_is_not_checked_has_neither(editor, project):
    buffer = editor.open(project / "a.py", f"# {EASY}", "python")
    buffer.settled()
    assert editor.command("wordfit.textLevel", {"uri": buffer.uri}) is None
    assert editor.shown() == []
    assert editor.command("wordfit.reportPage", {"uri": buffer.uri}) is None
    assert editor.told("is not checked")
