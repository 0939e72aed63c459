"""The table of steps is whole and in order. No step is run or imported: they need PyTorch."""

import re
import subprocess
from pathlib import Path

import pytest

from training.__main__ import main, runs
from training.steps import STEPS

ROOT = Path(__file__).parents[2]
SOURCES = {
    path.parent.name if path.stem == "__main__" else path.stem: path.read_text(encoding="utf-8")
    for pattern in ("[a-z]*.py", "*/__main__.py")
    for path in (ROOT / "training").glob(pattern)
}
# The steps whose output each reads, for its own language unless one is named.
INPUTS = {
    "spanish_forms": "pools:es",
    "lexicon:es": "spanish_forms",
    "dutch_words": "dutch_forms",
    "related:nl": "dutch_words",
    "related": "lexicon",
    "collocations": "pools",
    "complexity": "bilstm lexicon",
    "text_level": "lexicon lexicon:en dutch_words",
    "example_scorer": "lexicon",
    "families": "lexicon:en",
    "confusions": "families spanish_forms dutch_forms",
    "example_forms": "families spanish_forms dutch_forms",
    "tagger": "pools confusions example_forms",
    "tagger:es": "multilingual_tokens pools:nl confusions:nl example_forms:nl",
    "substitution": "tagger lexicon related",
    "judge": "substitution:en substitution:es bilstm collocations lexicon dutch_words",
    "substitutes": "substitution substitution:en bilstm collocations lexicon related",
    "senses": "substitution lexicon",
}


@pytest.fixture
def data(tmp_path):
    (tmp_path / "my data" / "open").mkdir(parents=True)
    return str(tmp_path / "my data")


@pytest.fixture
def started(monkeypatch):
    """The commands, in place of their processes. The Dutch judge fails."""
    commands = []

    def run(command):
        commands.append(command[2:])
        return subprocess.CompletedProcess(command, {"training.judge", "nl"} <= {*command})

    monkeypatch.setattr(subprocess, "run", run)
    return commands


def test_every_command_is_a_step():
    commands = {name for name, source in SOURCES.items() if '__name__ == "__main__"' in source}
    assert {step.module for step in STEPS} == commands


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.module)
def test_a_step_gets_the_options_that_it_takes(step):
    source = SOURCES[step.module]
    assert step.reads_data == ("command_line(" in source)
    assert bool(step.languages) == bool(re.search(r"(options|parse_args\(\))\.language", source))
    assert all(f'"{option}"' in source for option in re.findall(r"--\w+", step.options))


def test_inputs_come_first():
    names = [run.name for run in runs([])]
    for place, name in enumerate(names):
        module, _, language = name.partition(":")
        for needed in f"{INPUTS.get(module, '')} {INPUTS.get(name, '')}".split():
            assert needed.split(":")[0] in SOURCES
            assert not {needed, f"{needed}:{language}"} & {*names[place:]}, (name, needed)


def test_the_manual_has_the_steps_in_order():
    page = (ROOT / "docs" / "training.md").read_text(encoding="utf-8")
    table = page.partition("| Step |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == [*{s.module: 0 for s in STEPS}]


def test_a_run_starts_at_the_named_step_and_stops_at_a_failure(data, started):
    with pytest.raises(SystemExit, match="--from judge:nl"):
        main(["--data", data, "--work", "scratch", "--from", "tagger:es"])
    assert [(command[0], command[-1]) for command in started] == [
        *[("training.tagger", "es")] * 3,
        ("training.substitution", "en"),
        ("training.substitution", "es"),
        ("training.judge", "en"),
        ("training.judge", "es"),
        ("training.judge", "nl"),
    ]
    assert all(command[1:5] == ["--data", data, "--work", "scratch"] for command in started)


def test_a_list_runs_nothing(started, capsys):
    main(["--list", "--from", "judge"])
    first = capsys.readouterr().out.splitlines()[0]
    assert first.split(None, 1) == [
        "judge:en",
        "python -m training.judge --data DATA --language en",
    ]
    assert started == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "docs/data.md"),
        (["--data", ""], "docs/data.md"),
        (["--data", str(ROOT / "docs")], "docs/data.md"),
        (["--from", "lexicon:fr"], "no step lexicon:fr"),
    ],
)
def test_wrong_options_are_refused_before_any_step(arguments, message, started, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert message in capsys.readouterr().err
    assert started == []
