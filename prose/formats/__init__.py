"""The formats that can be read. A reader is imported only when a text needs it."""

from __future__ import annotations

import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from wordfit.prose.contents import Contents
from wordfit.prose.errors import UnreadableText

if TYPE_CHECKING:
    from wordfit.prose.builder import Builder

# Scripts have their own rule. Elsewhere a line can rest on anything above it, such as a tag.
_LEXED_IN_SECTIONS = {"c", "cpp", "go", "java", "javascript", "python", "rust", "typescript"}


class Reader(Protocol):
    """A module of this folder."""

    SECTION_END: re.Pattern[str] | None
    """Where reading can start afresh, unless something is unclosed. None to read a text whole."""

    def read(self, builder: Builder, markup: str) -> None: ...


class Format(NamedTuple):
    markup: str
    module: str
    files: str
    """Their endings or whole names, in lower case."""
    language_ids: str = ""
    """What editors call it, beside its name and its files' endings."""
    container: str = ""
    """The module whose `unpack` finds the texts in such a file, if it is not itself the text."""
    is_binary: bool = False
    """If so, the container's `transcribe` makes text of its bytes, and there is no way back."""

    def contents(self, source: str) -> Contents:
        if not self.container:
            return Contents(source)
        return cast(Contents, import_module(f"{__name__}.{self.container}").unpack(source))

    def transcript(self, data: bytes) -> str:
        return cast(str, import_module(f"{__name__}.{self.container}").transcribe(data))

    @property
    def reader(self) -> Reader:
        return cast(Reader, import_module(f"{__name__}.{self.module}"))

    @property
    def section_end(self) -> re.Pattern[str] | None:
        if self.is_source and self.markup not in _LEXED_IN_SECTIONS:
            from wordfit.prose.formats.scripts import SECTION_ENDS

            return SECTION_ENDS.get(self.markup)
        return self.reader.SECTION_END

    @property
    def is_source(self) -> bool:
        """Whether it is a programming language, whose comments and docstrings are the prose."""
        return self.module == "source"


_TABLE = (
    Format("text", "plain", ".txt .text readme", "plaintext plain"),
    Format("markdown", "markdown", ".md .markdown .mdown .mkd", "pandoc gfm"),
    Format("mdx", "markdown", ".mdx", "markdown.mdx"),
    Format("quarto", "markdown", ".qmd .rmd", "rmarkdown"),
    Format("rst", "rst", ".rst .rest .rst.txt", "restructuredtext"),
    Format("latex", "latex", ".tex .ltx .latex", "plaintex"),
    Format("html", "html", ".html .htm .xhtml"),
    Format("asciidoc", "asciidoc", ".adoc .asciidoc", "asciidoctor"),
    Format("org", "org", ".org"),
    Format("typst", "typst", ".typ", "typst-ts"),
    Format("mail", "plain", ".eml", "email message mu4e-compose notmuch-message", container="mail"),
    Format("notebook", "markdown", ".ipynb", container="notebook"),
    Format("word", "word", ".docx .docm .dotx", container="word", is_binary=True),
    Format(
        "git-commit",
        "git_commit",
        "commit_editmsg merge_msg squash_msg tag_editmsg",
        "gitcommit scminput",
    ),
    # By Pygments' name for the language.
    Format("bash", "source", ".sh .bash .zsh .ksh", "shellscript"),
    Format("c", "source", ".c .h"),
    Format("clojure", "source", ".clj .cljs .cljc"),
    Format("cmake", "source", ".cmake cmakelists.txt"),
    Format("common-lisp", "source", ".lisp"),
    Format("cpp", "source", ".cpp .cc .cxx .hpp .hh .hxx"),
    Format("csharp", "source", ".cs", "c-sharp"),
    Format("css", "source", ".css"),
    Format("dart", "source", ".dart"),
    Format("elixir", "source", ".ex .exs"),
    Format("emacs-lisp", "source", ".el", "elisp"),
    Format("erlang", "source", ".erl .hrl"),
    Format("fortran", "source", ".f90 .f95 .f03"),
    Format("go", "source", ".go"),
    Format("groovy", "source", ".groovy .gradle"),
    Format("haskell", "source", ".hs"),
    Format("java", "source", ".java"),
    Format("javascript", "source", ".js .mjs .cjs"),
    Format("jsx", "source", ".jsx", "javascriptreact"),
    Format("julia", "source", ".jl"),
    Format("kotlin", "source", ".kt .kts"),
    Format("lua", "source", ".lua"),
    Format("nix", "source", ".nix"),
    Format("objective-c", "source", ".mm", "objc objcpp objective-cpp"),
    Format("ocaml", "source", ".ml .mli"),
    Format("perl", "source", ".pl .pm"),
    Format("php", "source", ".php"),
    Format("powershell", "source", ".ps1 .psm1"),
    Format("python", "source", ".py .pyi .pyw"),
    Format("r", "source", ".r"),
    Format("ruby", "source", ".rb .rake"),
    Format("rust", "source", ".rs"),
    Format("scala", "source", ".scala"),
    Format("scss", "source", ".scss"),
    Format("sql", "source", ".sql"),
    Format("swift", "source", ".swift"),
    Format("toml", "source", ".toml"),
    Format("tsx", "source", ".tsx", "typescriptreact"),
    Format("typescript", "source", ".ts .mts .cts"),
    Format("yaml", "source", ".yaml .yml"),
    Format("zig", "source", ".zig"),
)
FORMATS = {each.markup: each for each in _TABLE}


def format_of(markup: str) -> Format:
    if markup not in FORMATS:
        documents = ", ".join(f.markup for f in _TABLE if not (f.is_source or f.is_binary))
        raise UnreadableText(
            f"Unknown markup {markup!r}. Use {documents}, or a programming language such as python."
        )
    return FORMATS[markup]
