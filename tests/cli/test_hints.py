import json

import pytest

TERMS = """abscess alimony aneurysm annuity aorta bailiff biopsy catheter codicil dermatitis eczema
embolism escrow goitre hernia dialysis lien ligament mortgagor pancreas placebo probate retina
subpoena tinnitus"""
HINTS = "".join(f"We spoke about the {word}.\n\n" for word in TERMS.split())


@pytest.fixture(scope="module")
def check(wordfit, tree):
    folder = tree({"a.md": HINTS, "b.md": "I did a mistake. We utilize it."})
    return lambda *arguments: wordfit("check", *arguments, cwd=folder)


def test_hints_fail_a_run_only_when_asked_to(check):
    statuses = [check("a.md", "--fail-on", each).returncode for each in ("info", "hint")]
    assert statuses == [0, 1]


@pytest.mark.parametrize("output", ["text", "github"])
def test_a_few_hints_follow_the_other_findings_and_the_rest_are_counted(check, output):
    run = check("--format", output)
    lines = [line for line in run.stdout.splitlines() if ".md:" in line]
    hints = ["unfamiliar-word" in line for line in lines]
    assert hints == [False] * 2 + [True] * 20
    assert "5 more hints: list them all with --select unfamiliar-word." in run.stderr
    assert "27 findings (1 warning, 1 info, 25 hints)" in run.stderr


def test_alone_or_on_request_all_are_listed_a_line_each(check):
    assert len(check("a.md").stdout.splitlines()) == 25
    assert check("--fail-on", "hint").stdout.count(": hint: ") == 25


def test_sarif_and_json_have_them_all(check):
    results = json.loads(check("--format", "sarif").stdout)["runs"][0]["results"]
    kinds = [(each["level"], each.get("kind")) for each in results]
    assert kinds == [("warning", None), ("note", None)] + [("none", "informational")] * 25
    assert len(json.loads(check("--format", "json").stdout)) == 27
