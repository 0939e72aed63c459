"""Seeded random documents in every format: a range is its word, and a fix changes nothing else."""

import html
import json
import random
import re
import unicodedata

import pytest

import wordfit
from wordfit.prose import FORMATS

from .reading import read, words

SENTENCES = [
    "We utilize the tool.",
    "Yesterday I did a mistake.",
    "The show will commence at noon.",
    "She said me the truth.",
    "It’s a “nice” cafe\u0301 👩‍💻 by the ri\u00adver.",
]

# For each format: ways to dress a word, inline code, blocks as (opening, wrap, closing), and
# blocks with no prose. Whatever is not prose says "hidden".
DOCUMENTS = {
    "text": (
        ["*{}*"],
        ["hidden_name", "http://hidden.org"],
        [("", "\n", ""), ("- ", "\n  ", ""), ("> ", "\n> ", "")],
        ["```\nhidden\n\nhidden\n```"],
    ),
    "markdown": (
        ["*{}*", "**{}**", "[{}](hidden)", "<b>{}</b>"],
        ["`hidden`", "$hidden$", "![hidden](é)"],
        [
            ("", "\n", ""),
            ("## ", " ", ""),
            ("1. ", "\n   ", ""),
            ("> - ", "\n>   ", ""),
            ("| ", " ", " |\n|-|"),
            ("<Note>\n    ", "\n    ", "\n</Note>"),
        ],
        ["```\nhidden é\n\nhidden\n```", "<!-- hidden\n\nhidden -->", "[hidden]: hidden"],
    ),
    "rst": (
        ["*{}*", "**{}**", "`{} <hidden>`__"],
        ["``hidden``", ":math:`hidden`"],
        [
            ("", "\n", ""),
            ("- ", "\n  ", ""),
            (".. note:: ", "\n\t", ""),
            (":param a: ", "\n   ", ""),
        ],
        [".. code:: c\n\n   hidden", ".. hidden", "::\n\n  hidden"],
    ),
    "latex": (
        ["\\emph{{{}}}", "{{\\bf {}}}"],
        ["$hidden$", "\\ref{hidden}", "\\verb|hidden|"],
        [("", "\n", ""), ("\\section{", " ", "}"), ("\\item ", " % hidden\n  ", "")],
        ["\\begin{verbatim}\nhidden\n\nhidden\n\\end{verbatim}", "% hidden"],
    ),
    "html": (
        ["<i>{}</i>", "<a href='hidden'>{}</a>"],
        ["<code>hidden</code>", "<img alt=hidden>"],
        [("<p>", "\n", "</p>"), ("<li>", "&nbsp;", "</li>")],
        ["<script>hidden</script>", "<!-- hidden -->"],
    ),
    "asciidoc": (
        ["_{}_", "**{}**", "https://hidden.org[{}]", "<<hidden,{}>>", "[.hidden]#{}#"],
        ["`hidden`", "stem:[hidden]", "image:hidden.png[hidden]", "{hidden}"],
        [
            ("", "\n", ""),
            ("== ", " ", ""),
            ("** ", "\n  ", ""),
            ("NOTE: ", "\n// hidden\n", ""),
            ("[cols=hidden]\n|===\na| ", "\n", "\n|==="),
            ("====\n", "\n", "\n===="),
        ],
        ["----\nhidden\n\nhidden é\n----", "[source]\nhidden", ":hidden: hidden", " hidden"],
    ),
    "org": (
        ["/{}/", "*{}*", "[[https://hidden.org][{}]]"],
        ["=hidden=", "~hidden~", "$hidden$", "[cite:@hidden]"],
        [
            ("", "\n", ""),
            ("** TODO ", " ", " :hidden:"),
            ("- [ ] ", "\n  ", ""),
            ("| ", " ", " |\n|---|"),
            ("#+begin_center\n", "\n", "\n#+end_center"),
        ],
        ["#+BEGIN_SRC c\nhidden\n\n* hidden é\n#+END_SRC", "# hidden", ":LOGBOOK:\nhidden\n:END:"],
    ),
    "typst": (
        ["_{}_", "*{}*", '#link("hidden")[{}]', "#text(fill: hidden)[{}]"],
        ["`hidden`", "$hidden$", "@hidden", "#hidden.at(1)"],
        [
            ("", "\n", ""),
            ("== ", " ", " <hidden>"),
            ("+ ", "\n  ", ""),
            ("", " // hidden\n", ""),
            ('#figure(\n  image("hidden"),\n\n  caption: [', "\n    ", "],\n)"),
        ],
        ["```\nhidden\n\nhidden é\n```", "#let a = {\n\n  hidden\n}", "/* hidden\n\nhidden */"],
    ),
    "mail": (
        ["*{}*"],
        ["hidden_name", "http://hidden.org"],
        [("", "\n", ""), ("", " \n", ""), ("- ", "\n  ", "")],
        ["> hidden é\n>> hidden", "On 1 May, Hidden wrote:\n\n> hidden"],
    ),
    "git-commit": (
        ["*{}*"],
        ["`hidden`"],
        [("", "\n", ""), ("* ", "\n  ", "")],
        ["# hidden", "Acked-by: hidden"],
    ),
    "python": (
        ["*{}*"],
        ["`hidden`", "hidden()"],
        [("# ", "\n# ", ""), ('def f():\n    """', "\n    ", ' """')],
        ["x = 'é hidden'", "# x = hidden"],
    ),
    "java": (
        ["*{}*"],
        ["{@link hidden}"],
        [("// ", "\n// ", ""), ("/** ", "\n * ", "\n */")],
        ['f("é hidden");'],
    ),
}

LINE_COMMENTS = {
    "#": "bash cmake elixir julia nix perl powershell python r ruby toml yaml",
    "//": "c cpp csharp dart go groovy java javascript jsx kotlin "
    "objective-c rust scala scss swift tsx typescript zig",
    "--": "haskell lua sql",
    ";;": "clojure common-lisp emacs-lisp",
    "%": "erlang",
    "!": "fortran",
}
COMMENTS = {
    **{
        name: f"{mark} {{}}\n{mark} {{}}\n"
        for mark, names in LINE_COMMENTS.items()
        for name in names.split()
    },
    "css": "/* {}\n   {} */",
    "ocaml": "(* {}\n   {} *)",
    "php": "<?php\n// {}\n// {}\n",
}


def make_document(markup, rng):
    """A document, and the words of its prose."""
    styles, code, containers, others = DOCUMENTS[markup]
    parts, prose = [], []
    for _ in range(5):
        opening, wrap, closing = rng.choice(containers)
        chosen = " ".join(rng.sample(SENTENCES, 2)).split()
        prose += chosen
        dressed = [
            rng.choice(styles).format(word) if word.isalpha() and rng.random() < 0.2 else word
            for word in chosen
        ]
        dressed += ["See", rng.choice(code), "too."]
        prose += ["See", "too."]
        text = dressed[0] + "".join(
            (wrap if rng.random() < 0.2 else " ") + word for word in dressed[1:]
        )
        parts += [opening + text + closing, rng.choice(others)]
    return "\n\n".join(parts).replace("\n", rng.choice(["\n", "\r\n"])), words_of(
        plain(" ".join(prose))
    )


def plain(source):
    return unicodedata.normalize("NFC", html.unescape(source).replace("\u00ad", ""))


def words_of(text):
    return re.findall(r"\w+", text)


def prose_of(text, markup):
    return " ".join(each.text for each in read(text, markup).paragraphs)


@pytest.mark.parametrize("markup", DOCUMENTS)
def test_each_word_maps_to_its_source_and_can_be_replaced(markup):
    rng = random.Random(markup)
    for _ in range(20):
        text, expected = make_document(markup, rng)
        found = words(text, markup)
        assert [word[0] for _, word in found] == expected
        for sentence, word in found:
            start, end = sentence.source_range(*word.span())
            assert plain(text[start:end]) == word[0]
            assert sentence.index_at(start) == word.start()
        number = rng.randrange(len(found))
        sentence, word = found[number]
        start, end = sentence.source_range(*word.span())
        expected[number] = "other"
        assert words_of(prose_of(text[:start] + "other" + text[end:], markup)) == expected


@pytest.mark.parametrize("markup", DOCUMENTS)
def test_each_finding_covers_its_word_and_its_fix_changes_nothing_else(markup):
    rng = random.Random(markup)
    documents = [make_document(markup, rng)[0] for _ in range(3)]
    findings = [
        (text, finding) for text in documents for finding in wordfit.check(text, markup=markup)
    ]
    assert findings
    for text, finding in findings:
        assert text[finding.start : finding.end] == finding.text
        before = prose_of(text, markup)
        for fix in finding.suggestions:
            after = prose_of(text[: finding.start] + fix + text[finding.end :], markup)
            old, new = " ".join(words_of(finding.text)), " ".join(fix.split())
            places = [match.span() for match in re.finditer(old, before)]
            assert after in [before[:start] + new + before[end:] for start, end in places]


@pytest.mark.parametrize("markup", [name for name, each in FORMATS.items() if each.is_source])
def test_every_programming_language(markup):
    text = COMMENTS[markup].format("We did a", "mistake.").replace("\n", "\r\n")
    [block] = read(text, markup).paragraphs
    assert block.text == "We did a mistake."
    assert text[slice(*block.source_range(9, 16))] == "mistake"


@pytest.mark.parametrize("markup", DOCUMENTS)
def test_half_typed_markup_keeps_exact_ranges(markup):
    rng = random.Random(markup)
    scraps = [
        *"*_`$[]{}<>|\\&#%\"':-\n\r\t\f\0\u2028\ud800",
        "\n\n",
        "    ",
        "```",
        "<!--",
        "$$",
        "::",
        ".. ",
        "---\n",
        "{/*",
        *("#f(", "#[", "/*", "----\n", "|===\n", "#+begin_src\n", "[[", "[fn::", "footnote:["),
    ]
    for _ in range(60):
        text, _ = make_document(markup, rng)
        for _ in range(12):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 0, 3, 20]) :]
        document = read(text, markup)
        assert " ".join(each.text for each in document.sentences) == prose_of(text, markup)
        for sentence, word in words(text, markup):
            assert all(0 <= span.start < span.end <= len(sentence.text) for span in sentence.spans)
            for start, end, _ in sentence.source_edits([(*word.span(), "other")]) or ():
                assert sentence.paragraph.start <= start < end <= sentence.paragraph.end
                source = plain(text[start:end])
                assert source == word[0] or "\\" in source  # A TeX accent.


def places_in(paragraph):
    """Of each word, and of an edit to it, from the paragraph's start."""
    spans = [word.span() for word in re.finditer(r"\w+ ?", paragraph.text)]
    found = [paragraph.source_range(*span) for span in spans]
    found += [paragraph.source_edit(*span, "é_a") for span in spans]
    return [
        (a - paragraph.start, b - paragraph.start, paragraph.source[a:b], *text)
        for a, b, *text in filter(None, found)
    ]


@pytest.mark.parametrize("markup", [*DOCUMENTS, "notebook"])
def test_a_paragraph_is_the_same_when_cut_out(markup):
    rng = random.Random(markup)
    for _ in range(10):
        text, _ = make_document("markdown" if markup == "notebook" else markup, rng)
        if markup == "notebook":
            cell = {"cell_type": "markdown", "source": text.splitlines(keepends=True)}
            text = json.dumps({"cells": [cell, cell]}, indent=1)
        for paragraph in read(text, markup).paragraphs:
            alone = paragraph.alone()
            assert (places_in(alone), alone.spans) == (places_in(paragraph), paragraph.spans)
