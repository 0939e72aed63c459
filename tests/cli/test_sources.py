"""Which files `wordfit check` reads, under which settings, and how it ends."""

import json
import os
from pathlib import Path

import pytest

WRONG = "I did a mistake.\n"
HARD = "We utilize the tool.\n"

CHECKED = ["a.md", "notes/b.txt", "notes/kept.draft.md", "strict/c.md", ".github/d.md"]
PASSED_OVER = [
    "built/a.md",
    "notes/x.draft.md",
    "notes/private.md",
    "local.md",
    "legal/a.md",
    "node_modules/a/README.md",
    "env/a.md",
    "data.json",
    "guide.textile",
]


@pytest.fixture(scope="module")
def run(wordfit, tree):
    """One run over a project that has a little of everything."""
    folder = tree(
        {f"project/{name}": WRONG for name in CHECKED + PASSED_OVER}
        | {
            ".git/info/exclude": "local.md\n",
            ".gitignore": "built/\r\n*.draft.md\r\n!\r\nscratch/\r\n",
            "scratch/asked.md": WRONG,
            "project/notes/.gitignore": "!kept.draft.md\n/private.md\n",
            "project/env/pyvenv.cfg": "",
            "project/wordfit.toml": 'exclude = ["/legal/"]',
            "project/found.py": f"# {WRONG}",
            "project/named.py": f"# {WRONG}",
            "project/wide.txt": WRONG.encode("utf-16"),
            "project/empty.md": "",
            "project/strict/wordfit.toml": "source-files = true",
            "project/strict/e.py": f"# {WRONG}",
            "project/lax/wordfit.toml": (
                'allowed.complex-word = ["utilize"]\ndismissed.make-do = ["602ff89c90062010"]'
            ),
            "project/lax/a.md": f"{HARD}\n> I did a\n> *mistake*.\n\nWe must do a decision.\n",
            "project/typo/wordfit.toml": 'levl = "b1"',
            "project/typo/a.md": WRONG,
            "project/typo/b.md": WRONG,
            "project/binary.md": b"\x00\x01\x02\xff" * 50,
        }
    )
    named = ["missing.md", "named.py", "a.md", "legal/a.md", "typo/b.md", "../scratch"]
    return wordfit("check", "--format", "json", *named, ".", cwd=folder / "project")


def test_each_wanted_file_is_checked_once_under_its_own_settings(run):
    found = [(Path(item["path"]).as_posix(), item["text"]) for item in json.loads(run.stdout)]
    also = ["named.py", "strict/e.py", "wide.txt", "../scratch/asked.md"]
    assert sorted(found) == sorted(
        [*((name, "did") for name in CHECKED + also), ("lax/a.md", "do")]
    )


def test_each_failure_is_named_once_and_decides_the_status(run):
    missing, settings, binary = (
        line for line in run.stderr.splitlines() if line.startswith("error: ")
    )
    assert missing.startswith("error: missing.md: ")
    assert 'wordfit.toml: unknown setting "levl"' in settings
    assert binary.startswith("error: binary.md: ") and "binary data" in binary
    assert run.returncode == 2


def test_skipped_files_get_a_notice(run):
    assert [line for line in run.stderr.splitlines() if line.startswith("note: ")] == [
        f"note: skipped {Path('legal/a.md')}: the settings exclude it.",
        "note: skipped 1 file: wordfit cannot read Textile.",
    ]


def test_standard_input_takes_its_markup_and_settings_from_its_name(wordfit, tree):
    folder = tree({"docs/wordfit.toml": 'rules = { make-do = "info", complex-word = "off" }'})
    text = f"```\n{WRONG}```\n\n{WRONG}\n{HARD}\nShe said me the truth.\n"
    options = ["--format", "json", "--select", "make-do", "--select", "complex-word"]
    run = wordfit("check", "--stdin-filename", "docs/new.md", *options, cwd=folder, stdin=text)
    assert [
        (Path(item["path"]), item["line"], item["rule"]) for item in json.loads(run.stdout)
    ] == [
        (Path("docs/new.md"), 5, "make-do"),
        (Path("docs/new.md"), 7, "complex-word"),
    ]
    assert (run.returncode, run.stderr) == (0, "Checked 1 file: 2 findings (2 info).\n")


def test_the_level_flag_beats_the_settings_and_info_can_fail(wordfit, tree):
    folder = tree({"wordfit.toml": 'level = "c1"'})
    run = wordfit("check", "-", "--level", "A2", "--fail-on", "info", cwd=folder, stdin=HARD)
    assert run.stdout.startswith("<stdin>:1:4: info: ")
    assert run.returncode == 1


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["picture.png"], 2, "binary data"),
        (["data.json"], 0, "note: skipped data.json: wordfit does not read this kind of file."),
        (["guide.textile"], 0, "note: skipped guide.textile: wordfit cannot read Textile."),
        ([], 0, "There are no files to check."),
        ([""], 2, "Nothing was checked."),
        (["gone\x1b[2J.md"], 2, "error: gone␛[2J.md: "),
        (["--level", "z9"], 2, "'z9' is not one of"),
        (["--stdin-filename", "a.md", "data.json"], 2, "--stdin-filename needs -"),
    ],
)
def test_input_that_cannot_be_checked(wordfit, tree, arguments, status, message):
    folder = tree(
        {"picture.png": b"\x89PNG\r\n\x1a\n\0\0", "data.json": "{}", "guide.textile": WRONG}
    )
    run = wordfit("check", *arguments, cwd=folder)
    assert (run.returncode, run.stdout) == (status, "")
    assert message in run.stderr


@pytest.mark.parametrize(
    ("arguments", "messages"),
    [
        ([".", "sub/x.pdf"], ["x.pdf: wordfit cannot read PDF"]),
        (["sub/x.pdf", "."], ["x.pdf: wordfit cannot read PDF"]),
        (["sub/x.pdf", "./sub/x.pdf"], ["x.pdf: wordfit cannot read PDF"]),
        ([".", "sub", "./sub"], ["skipped 1 file"]),
        (["sub", "."], ["skipped 1 file"]),
        (["a.json", "sub/../a.json", "b.png", "sub/../b.png"], ["a.json", "b.png"]),
    ],
)
def test_a_file_that_two_arguments_reach_is_named_once(wordfit, tree, arguments, messages):
    folder = tree({"sub/x.pdf": "", "a.json": "{}", "b.png": b"\x89PNG\r\n\x1a\n\0\0"})
    *lines, _ = wordfit("check", *arguments, cwd=folder).stderr.splitlines()
    assert all(message in line for message, line in zip(messages, lines, strict=True))


def test_a_huge_file_is_refused_unread(wordfit, tree):
    folder = tree({"huge.txt": ""})
    os.truncate(folder / "huge.txt", 50_000_001)
    run = wordfit("check", "--format", "json", cwd=folder)
    assert (run.returncode, json.loads(run.stdout)) == (2, [])
    assert "huge.txt: wordfit reads at most 50 MB" in run.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")
def test_a_search_follows_no_link_and_opens_no_pipe(wordfit, tree):
    folder, outside = tree({}), tree({"a.md": WRONG})
    (folder / "file.md").symlink_to(outside / "a.md")
    (folder / "folder").symlink_to(outside)
    os.mkfifo(folder / "pipe.md")
    assert wordfit("check", cwd=folder).stderr == "There are no files to check.\n"
