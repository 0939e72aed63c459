"""`examples`, `download`, `completion` and the program itself."""

import os
import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest


def test_version(wordfit):
    assert wordfit("--version").stdout == f"wordfit {version('wordfit')}\n"


def test_help_imports_nothing_slow(wordfit):
    run = wordfit("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "onnxruntime", "pygls", "requests", "rich", "spacy"}


def test_examples_stand_side_by_side_with_the_word_in_bold(wordfit):
    run = wordfit("examples", "say", "tell", FORCE_COLOR="1")
    bold = re.findall(r"\x1b\[1m(\w+)\x1b", run.stdout.split("\n", 1)[1])
    assert sum(word.lower().startswith("sa") for word in bold) == 5
    assert sum(word.lower().startswith(("tell", "told")) for word in bold) == 5
    lines = re.sub(r"\x1b\[[\d;]*m", "", run.stdout).splitlines()
    assert lines[0].split() == ["say", "tell"]
    assert sum(line.count("•") == 2 for line in lines) == 5
    assert max(map(len, lines)) <= 80


def test_examples_in_a_narrow_terminal_without_colour(wordfit):
    arguments = ["examples", "make", "do", "zxqv\x1b", "--count", "2"]
    run = wordfit(*arguments, COLUMNS="40", FORCE_COLOR="1", NO_COLOR="1")
    assert "\x1b" not in run.stdout
    assert len(re.findall(r"\*\w+\*", run.stdout)) == 4
    assert all(len(line) <= 40 and line.count("•") <= 1 for line in run.stdout.splitlines())
    assert "No examples." in run.stdout


def test_download_with_the_models_in_place(wordfit):
    run = wordfit("download", "--language", "en")
    assert (run.returncode, run.stdout) == (0, "")
    assert run.stderr.endswith("The models are ready: en.\n")


def test_a_cache_that_cannot_be_made_ends_the_run_with_one_message(wordfit, tree):
    folder = tree({"a.md": "Hello there.", "b.md": "Hello again.", "file": ""})
    run = wordfit("check", cwd=folder, WORDFIT_CACHE=str(folder / "file" / "cache"))
    assert run.returncode == 2
    assert run.stderr.count("error: ") == 1
    assert str(folder / "file") in run.stderr


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
def test_bash_completes_an_options_value(wordfit):
    script = """
        eval "$(wordfit completion bash)"
        COMP_WORDS=(wordfit check --select ma) COMP_CWORD=3
        _wordfit_completion wordfit
        echo "${COMPREPLY[@]}"
    """
    path = f"{Path(wordfit.program).parent}{os.pathsep}{os.environ['PATH']}"
    shell = subprocess.run(
        ["bash", "-c", script], env=wordfit.environment(PATH=path), capture_output=True, text=True
    )
    assert shell.stdout == "make-do\n"
