"""An edit reuses the other paragraphs' findings, but may change any of them."""

import json
from dataclasses import replace

import pytest

from wordfit.edited_text import EditedText
from wordfit.functions import _checker
from wordfit.settings import Settings

TEXT = """# Why We Utilize Scripts

The show will commence at noon, and she has power of attorney.

I did a mistake in the *arduous* report. He said "we must commence the work at once".

The show will commence at noon, and she has power of attorney.

We saw an enormous dog, and we wish to ascertain its name.
"""


def last_step(text, settings, edited_text=None, markup="markdown"):
    *_, last = _checker().check_in_steps(text, markup, settings, edited=edited_text)
    return last


def places(step):
    return [(each.start, each.end, each.rule, each.suggestions) for each in step.findings()]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("# Why", "Hello.\n\n# Why", id="a move"),
        pytest.param("# Why", "She has power of attorney too.\n\n# Why", id="an earlier use"),
        pytest.param("its name.", "its name.\n\n[Why](#why-we-utilize-scripts)", id="a link"),
        pytest.param("its name.", "its name.\n\nWe met Mr Utilize.", id="a name"),
        pytest.param("its name.", "its name.\n\nRun `make` now.", id="a manual"),
        pytest.param("its name.", "its name.\n\n" + TEXT.split("\n\n")[2], id="a copy"),
        pytest.param("\nI did", "\n<!-- wordfit: off -->\n\nI did", id="a switch"),
        pytest.param("dog, and", "dog, <!-- wordfit: off --> and", id="a switch in a paragraph"),
    ],
)
def test_an_edit_and_its_undoing_give_what_a_fresh_check_does(old, new):
    edited_text, settings, edited = EditedText(), Settings(), TEXT.replace(old, new)
    assert places(last_step(edited, settings)) != places(last_step(TEXT, settings))
    for text in TEXT, edited, TEXT:
        assert (
            last_step(text, settings, edited_text).findings()
            == last_step(text, settings).findings()
        )


def test_new_settings_reach_every_paragraph():
    edited_text, usual = EditedText(), Settings()
    found = last_step(TEXT, usual, edited_text).findings()
    for settings in (
        replace(usual, level="c1"),
        replace(usual, check_quotations=True),
        replace(usual, allowed={"complex-word": frozenset({"commence"})}),
        replace(usual, dismissed=frozenset({found[0].fingerprint})),
        usual.keeping(["make-do"]),
    ):
        changed = last_step(TEXT, settings, edited_text).findings()
        assert changed == last_step(TEXT, settings).findings() != found
        assert last_step(TEXT, usual, edited_text).findings() == found


def notebook(first, second):
    cells = [{"cell_type": "markdown", "source": [f"{first}\n", "\n", second]}]
    return json.dumps({"cells": cells})


def mail(first, second):
    header = "Content-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n"
    return f"{header}\n{first}\n\n{second}\n".replace("é", "=C3=A9")


@pytest.mark.parametrize(
    ("markup", "written"),
    [
        ("markdown", "{}\n\n{}\n".format),
        ("markdown", "> {}\n>\n> {}\n".format),
        ("ruby", "# {}\nx = 1\n# {}\n".format),
        ("notebook", notebook),
        ("mail", mail),
    ],
)
def test_an_edit_leaves_the_other_paragraphs_alone(markup, written):
    edited_text, second = EditedText(), "At the café I did a mistake."
    texts = [written(first, second) for first in ("We came.", "Then we came.")]
    before, after = (
        last_step(text, Settings(), edited_text, markup).by_paragraph() for text in texts
    )
    assert [old[1] is new[1] for old, new in zip(before, after, strict=True)] == [False, True]
    (finding,) = after.joined()
    assert texts[1][finding.start : finding.end] == "did"
