"""An edit reuses the other paragraphs' findings, but may change any of them."""

from dataclasses import replace

import pytest

from wordfit.drafts import Draft
from wordfit.functions import _checker
from wordfit.settings import Settings

TEXT = """# Why We Utilize Scripts

The show will commence at noon, and she has power of attorney.

I did a mistake in the *arduous* report. He said "we must commence the work at once".

The show will commence at noon, and she has power of attorney.

We saw an enormous dog, and we wish to ascertain its name.
"""


def last_step(text, settings, draft=None):
    *_, last = _checker().check_in_steps(text, "markdown", settings, draft=draft)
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
        pytest.param("\nI did", "\n<!-- wordfit: off -->\n\nI did", id="a switch"),
        pytest.param("dog, and", "dog, <!-- wordfit: off --> and", id="a switch in a paragraph"),
    ],
)
def test_an_edit_and_its_undoing_give_what_a_fresh_check_does(old, new):
    draft, settings, edited = Draft(), Settings(), TEXT.replace(old, new)
    assert places(last_step(edited, settings)) != places(last_step(TEXT, settings))
    for text in TEXT, edited, TEXT:
        assert last_step(text, settings, draft).findings() == last_step(text, settings).findings()


def test_new_settings_reach_every_paragraph():
    draft, usual = Draft(), Settings()
    found = last_step(TEXT, usual, draft).findings()
    for settings in (
        replace(usual, level="c1"),
        replace(usual, check_quotations=True),
        replace(usual, allowed={"complex-word": frozenset({"commence"})}),
        replace(usual, dismissed=frozenset({found[0].fingerprint})),
        usual.keeping(["make-do"]),
    ):
        changed = last_step(TEXT, settings, draft).findings()
        assert changed == last_step(TEXT, settings).findings() != found
        assert last_step(TEXT, usual, draft).findings() == found


def test_an_edit_leaves_the_other_paragraphs_alone():
    draft, text = Draft(), "I did a mistake.\n\nThe show will commence at noon.\n"
    before, after = (
        [own for _, own in last_step(each, Settings(), draft).by_paragraph()]
        for each in (text, f"Then {text}")
    )
    assert [old is new for old, new in zip(before, after, strict=True)] == [False, True]
