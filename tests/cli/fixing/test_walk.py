"""`wordfit fix`, as a writer at a terminal meets it."""

import json
import os
import signal
import stat
import sys

import pytest
from running import WORDFIT, after, cache_with_models, capped
from word_files import docx, paragraph

from .terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

WRONG, RIGHT = "I did a mistake.", "I made a mistake."
OTHER, OTHER_RIGHT = "We must do a decision today.", "We must make a decision today."
# With no project, a choice would go to the user-wide settings.
PROJECT = {"wordfit.toml": "# Ours.\n"}


@pytest.fixture
def fix(wordfit):
    opened = []

    def start(folder, *arguments, rule="make-do", command=WORDFIT, **environment):
        command = [*command, "fix", "--select", rule, *arguments]
        opened.append(Terminal(command, folder, wordfit.environment(**environment)))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.close()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_pick_skip_and_see_the_lesson(fix, tree):
    folder = tree({"a.md": f"{WRONG}\n\n{OTHER}\n", "b.md": OTHER})
    terminal = fix(folder, ".")
    assert "a.md:1:3: warning: " in terminal.screen
    assert "  1 made\n" in terminal.screen
    assert "    = " in terminal.screen

    lesson = terminal.answer("l")
    assert all(f"  {word}" in lesson.lower() or f"\n{word}" in lesson for word in ("make", "do"))
    assert "a.md:1:3: " in lesson
    assert "Type one of 1, " in terminal.answer("yes")

    assert "Saved a.md:1:3: “did” is now “made”." in terminal.answer("1")
    assert (folder / "a.md").read_text() == f"{RIGHT}\n\n{OTHER}\n"
    assert "b.md:1:9: " in terminal.answer("")
    assert "Saved 2 changes in 2 files. Left 1 finding that" in terminal.answer("1")
    assert terminal.status == 0
    assert contents(folder) == {
        "a.md": f"{RIGHT}\n\n{OTHER}\n".encode(),
        "b.md": OTHER_RIGHT.encode(),
    }


def test_change_all_inflects_each_place_spares_a_skipped_one_and_is_undone_at_once(fix, tree):
    text = f"{WRONG}\n\n{OTHER}\n\nShe did a mistake.\n\nHe is doing a mistake.\n"
    folder = tree({"a.md": text, "b.md": WRONG})
    terminal = fix(folder, ".")
    assert "c change all 3 to “make”" in terminal.answer("s")
    assert "b.md:1:3: " in terminal.answer("c")
    changed = f"{WRONG}\n\n{OTHER_RIGHT}\n\nShe made a mistake.\n\nHe is making a mistake.\n"
    assert (folder / "a.md").read_text() == changed
    assert "a.md:3:9: " in terminal.answer("u")
    assert "No file was changed. Stopped before the end." in terminal.answer("q")
    assert contents(folder) == {"a.md": text.encode(), "b.md": WRONG.encode()}


def test_what_is_dismissed_or_allowed_stays_hidden(fix, tree, wordfit):
    text = f"I did a mistake, and we must do a decision today.\n\n{WRONG}\n\nShe did a mistake.\n"
    folder = tree({"a.md": text} | PROJECT)
    terminal = fix(folder, "a.md")
    assert "Dismissed in wordfit.toml." in terminal.answer("d")
    terminal.answer("u")
    assert (folder / "wordfit.toml").read_text() == PROJECT["wordfit.toml"]

    # The fix rewords the sentence, which must not bring back the dismissed word.
    terminal.answer("d", "1", "q")
    check = "check", "--select", "make-do", "--format", "json"
    assert [each["line"] for each in json.loads(wordfit(*check, cwd=folder).stdout)] == [3, 5]

    last = fix(folder, "a.md").answer("a")
    assert "Allowed “do mistake” in wordfit.toml." in last
    assert "nothing left to fix" in last
    assert wordfit(*check, cwd=folder).returncode == 0
    assert (folder / "a.md").read_text() == text.replace("must do", "must make")


def test_only_the_word_s_bytes_change(fix, tree):
    text = "It’s a café.\r\n\r\nI did a\rmistake. \n\nNo line end"
    notebook = {"cells": [{"cell_type": "markdown", "source": ["“é”\n\n", WRONG]}]}
    files = {f"{name}.txt": text.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252")} | {
        "utf-16.txt": f"\ufeff{text}".encode("utf-16-be"),
        "mixed.txt": b"\x93A\x94 " + text.encode(),
        "a.ipynb": json.dumps(notebook, indent=3).encode(),
    }
    folder = tree(files)
    modes = dict(zip(files, [0o600, 0o755, 0o640, 0o666, 0o604, 0o660], strict=True))
    for name, mode in modes.items():
        (folder / name).chmod(mode)
    assert "Saved 6 changes in 6 files." in fix(folder, ".").answer(*"1" * len(files))
    assert contents(folder) == {
        name: data.replace(b"did", b"made").replace(b"\0d\0i\0d", b"\0m\0a\0d\0e")
        for name, data in files.items()
    }
    assert {name: stat.S_IMODE((folder / name).stat().st_mode) for name in files} == modes


def test_links_stay_links(fix, tree):
    folder = tree({"a.md": WRONG, "b.md": WRONG})
    (folder / "soft.md").symlink_to("a.md")
    (folder / "hard.md").hardlink_to(folder / "b.md")
    fix(folder, "soft.md", "hard.md").answer("1", "1")
    assert (folder / "soft.md").is_symlink()
    assert set(contents(folder).values()) == {RIGHT.encode()}


def test_a_file_that_changed_meanwhile_is_left_as_it_is(fix, tree):
    folder = tree({"a.md": WRONG, "b.md": WRONG})
    terminal = fix(folder, ".")
    # Neither its size nor its time gives it away.
    before = (folder / "a.md").stat()
    (folder / "a.md").write_text(theirs := WRONG.replace(".", "!"))
    os.utime(folder / "a.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    refusal = "a.md: Something else has changed the file meanwhile. This fix was not saved."
    assert refusal in terminal.answer("1")
    assert "Saved 1 change in 1 file." in terminal.answer("1")
    assert terminal.status == 2
    assert contents(folder) == {"a.md": theirs.encode(), "b.md": RIGHT.encode()}


def test_a_word_file_is_never_written(fix, tree):
    files = {"a.docx": docx(paragraph(WRONG))}
    folder = tree(files)
    terminal = fix(folder, "a.docx")
    assert "never writes to a Word file" in terminal.screen
    assert "nothing left to fix" not in terminal.screen
    assert terminal.status == 0
    assert contents(folder) == files


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_stopping_keeps_what_was_saved(fix, tree, key, status):
    folder = tree({"a.md": f"{WRONG}\n\n{OTHER}\n"})
    terminal = fix(folder, "a.md")
    terminal.answer("1")
    assert "Saved 1 change in 1 file. Stopped before the end." in terminal.press(key)
    assert terminal.status == status
    assert contents(folder) == {"a.md": f"{RIGHT}\n\n{OTHER}\n".encode()}


class TestWritingIsCutShort:
    """The system stops the write at a limit on the size of files, halfway through the text."""

    LIMIT = 1_000_000
    TEXT = f"{WRONG}\n\n```\n" + "x = 1\n" * (LIMIT // 3) + "```\n"

    @pytest.fixture
    def answered(self, fix, tree, tmp_path):
        def run(preparation):
            folder, cache = tree({"a.md": self.TEXT}), cache_with_models(tmp_path / "cache")
            command = after(capped("FSIZE", self.LIMIT) + capped("CORE", 0) + preparation)
            terminal = fix(folder, "a.md", command=command, WORDFIT_CACHE=str(cache))
            terminal.answer("1")
            return folder, terminal

        return run

    def test_by_a_kill(self, answered, fix):
        folder, terminal = answered("import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)")
        assert terminal.status == -signal.SIGXFSZ
        left = contents(folder)
        assert left.pop("a.md") == self.TEXT.encode()
        assert [len(draft) for draft in left.values()] == [self.LIMIT]

        fix(folder, ".").answer("1")
        assert contents(folder) == {"a.md": self.TEXT.replace(WRONG, RIGHT).encode()}

    def test_by_a_full_disk(self, answered):
        folder, terminal = answered("")
        assert "a.md: Cannot write it: File too large. This fix was not saved." in terminal.screen
        assert terminal.status == 2
        assert contents(folder) == {"a.md": self.TEXT.encode()}


class TestOverwritingALinkedFileIsCutShort:
    """The limit on size begins once the draft is whole, as the file itself is opened."""

    TEXT = f"{WRONG}\n\n```\n" + "x = 1\n" * 400_000 + "```\n"
    FIXED = TEXT.replace(WRONG, RIGHT).encode()

    @pytest.fixture
    def answered(self, fix, tree, tmp_path):
        def run(limit, preparation=""):
            folder, cache = tree({"a.md": self.TEXT}), cache_with_models(tmp_path / "cache")
            (folder / "b.md").hardlink_to(folder / "a.md")
            cap = f"lambda event, a: event == 'open' and a[1] == 'r+' and exec({limit!r})"
            command = after(
                f"{capped('CORE', 0)}{preparation}\nimport sys; sys.addaudithook({cap})"
            )
            terminal = fix(folder, "a.md", command=command, WORDFIT_CACHE=str(cache))
            terminal.answer("1")
            return folder, terminal

        return run

    @pytest.mark.parametrize("room", [len(TEXT) // 2, len(TEXT)])
    def test_a_full_disk_leaves_the_old_text(self, answered, room):
        folder, terminal = answered(capped("FSIZE", room))
        assert "a.md: Cannot write it: File too large. This fix was not saved." in terminal.screen
        assert contents(folder) == dict.fromkeys(["a.md", "b.md"], self.TEXT.encode())

    def test_a_kill_leaves_a_copy_that_no_later_run_clears(self, answered, fix):
        kill = "import signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL)"
        folder, terminal = answered(capped("FSIZE", len(self.TEXT) // 2), kill)
        assert terminal.status == -signal.SIGXFSZ
        rescue = folder / "a.md.wordfit-rescue"
        assert rescue.read_bytes() == self.FIXED

        (folder / "a.md").write_text(OTHER)
        assert "an earlier write was cut short" in fix(folder, "a.md").screen
        assert ((folder / "a.md").read_text(), rescue.read_bytes()) == (OTHER, self.FIXED)

        rescue.unlink()
        fix(folder, "a.md").answer("1")
        assert contents(folder) == dict.fromkeys(["a.md", "b.md"], OTHER_RIGHT.encode())
