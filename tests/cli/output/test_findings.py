"""What `wordfit check` prints, in each format."""

import json
import os
import re
import subprocess
import time

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs odd file names and a terminal")

ODD_NAME = "50%, a:b\n\x1b[1m.txt"
FILLER = "The cat sat on the mat. " * 500
FILES = {
    "a.txt": "\ufeffOne.\u2028Two.\fThree.\r\n\r😀 I did a mistake.\r\n",
    "b.txt": f"{FILLER}We must do a decision. {FILLER}",
    "c.txt": "\tCafe\u0301\t東京.\tI did a mistake. \x1b[31m\x9b\u202e [red]\n",
    "d.md": "We utilize the tool.\n",
    ODD_NAME: "I did a mistake.",
}


@pytest.fixture(scope="module")
def folder(tree):
    return tree(FILES)


@pytest.fixture(scope="module")
def text_run(wordfit, folder):
    # The streams' default on Windows, which has few of these characters.
    return wordfit("check", cwd=folder, PYTHONIOENCODING="cp1252")


def excerpt(run, name):
    return next(part for part in run.stdout.split("\n\n") if part.startswith(name)).split("\n")


def test_text_shows_the_line_with_the_word_underlined(text_run):
    heading, *lines = excerpt(text_run, "a.txt")
    assert re.fullmatch(r"a\.txt:3:5: warning: .*made.* \[make-do\]", heading)
    assert lines == [
        "  3 | 😀 I did a mistake.",
        "    |      ^^^ made",
        "    = You make something new, or cause a result: a cake, a plan, a mistake, a",
        "      noise.",
    ]
    assert text_run.stderr == "Checked 5 files: 5 findings (4 warnings, 1 info).\n"
    assert text_run.returncode == 1


def test_a_long_line_is_cut_round_the_word(text_run):
    _, line, underline, *_ = excerpt(text_run, "b.txt")
    assert re.fullmatch(r"  1 \| … .* We must do a decision\. .* …", line)
    assert 60 < len(line) <= 80
    assert underline.index("^^ ") == line.index("do a")


def test_tabs_wide_and_control_characters(text_run):
    assert excerpt(text_run, "c.txt")[1:3] == [
        "  1 | Cafe\u0301    東京.    I did a mistake. ␛[31m\ufffd\ufffd [red]",
        "    |                    ^^^ made",
    ]
    assert excerpt(text_run, "50%, a:b␊␛[1m.txt:1:3: ")
    assert "\x1b" not in text_run.stdout


@pytest.mark.parametrize("output_format", ["github", "sarif"])
def test_a_report_gives_a_wrong_words_reason(wordfit, folder, output_format):
    run = wordfit("check", "--format", output_format, "a.txt", cwd=folder)
    assert "You make something new" in run.stdout


def test_a_first_language_is_a_two_letter_code(wordfit, folder):
    good, bad = (
        wordfit("check", "--first-language", code, "a.txt", cwd=folder) for code in ("DE", "German")
    )
    assert (good.returncode, bad.returncode) == (1, 2)
    assert "two-letter code" in bad.stderr


def test_json(wordfit, folder):
    run = wordfit("check", "--format", "json", "--fail-on", "never", "a.txt", ODD_NAME, cwd=folder)
    first, second = json.loads(run.stdout)
    assert "made" in first.pop("message")
    assert first == {
        "path": "a.txt",
        "line": 3,
        "column": 5,
        "end_line": 3,
        "end_column": 8,
        "text": "did",
        "rule": "make-do",
        "severity": "warning",
        "suggestions": ["made"],
    }
    assert second["path"] == ODD_NAME
    assert run.returncode == 0


def test_annotations_are_escaped_and_start_from_the_workspace(wordfit, folder):
    arguments = ["check", "--format", "github", ODD_NAME, "d.md"]
    run = wordfit(*arguments, cwd=folder, GITHUB_WORKSPACE=str(folder.parent))
    assert [line.split("::")[1] for line in run.stdout.splitlines()] == [
        f"warning file={folder.name}/50%25%2C a%3Ab%0A␛[1m.txt,line=1,endLine=1,col=3,endColumn=6,"
        "title=wordfit (make-do)",
        f"notice file={folder.name}/d.md,line=1,endLine=1,col=4,endColumn=11,"
        "title=wordfit (complex-word)",
    ]
    # The log shows only the message.
    assert [line.split("::")[2].split(": ")[0] for line in run.stdout.splitlines()] == [
        f"{folder.name}/50%25, a:b%0A␛[1m.txt:1:3",
        f"{folder.name}/d.md:1:4",
    ]


def test_sarif(wordfit, folder):
    log = json.loads(wordfit("check", "--format", "sarif", ODD_NAME, "gone.md", cwd=folder).stdout)
    [run] = log["runs"]
    [result] = run["results"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert run["invocations"] == [{"executionSuccessful": False}]
    assert (
        run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "make-do"
    )
    for rule in run["tool"]["driver"]["rules"]:
        for required in ("shortDescription", "fullDescription", "help"):
            assert 0 < len(rule[required]["text"]) <= 1024
    region = {"startLine": 1, "startColumn": 3, "endLine": 1, "endColumn": 6}
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "50%25%2C%20a%3Ab%0A%1B%5B1m.txt"},
        "region": region,
    }
    assert result["fixes"][0]["artifactChanges"][0]["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "made"}}
    ]


@pytest.mark.parametrize("arguments", [["d.md"], ["--format", "json", "gone.md"]])
def test_a_closed_pipe_is_quiet(wordfit, folder, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    run = wordfit("check", *arguments, cwd=folder, stdout=writer)
    os.close(writer)
    assert run.returncode == 141
    assert [line for line in run.stderr.splitlines() if "gone.md" not in line] == []


def test_a_terminal_gets_progress_and_colour(wordfit, tree):
    # Text that was checked before comes from the saved results, with nothing to wait for.
    folder = tree({"a.txt": f"{FILES['a.txt']}\n\nThe time is {time.time_ns()}."})
    screen, terminal = os.openpty()
    command = [wordfit.program, "check", "a.txt"]
    with subprocess.Popen(
        command, cwd=folder, stdout=terminal, stderr=terminal, env=wordfit.environment()
    ):
        os.close(terminal)
        shown = b""
        while b"Checked 1 file" not in shown:
            chunk = os.read(screen, 4096)
            assert chunk, shown
            shown += chunk
    os.close(screen)
    # The bar hides the cursor, and must be gone before the findings start.
    progress, findings = shown.decode().split("a.txt:3:5")
    assert "━" in progress
    assert progress.rindex("\x1b[?25h") > progress.rindex("\x1b[?25l")
    assert "\x1b[1;33m^^^" in findings
