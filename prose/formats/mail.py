"""A message or a draft: its subject, and what its writer wrote in its text."""

from __future__ import annotations

import codecs
import quopri
import re
from collections.abc import Callable, Iterator
from email import message_from_string
from email.message import Message
from functools import cache, partial

from wordfit.prose.builder import Builder
from wordfit.prose.contents import (
    Contents,
    Part,
    Run,
    Unpacked,
    as_written,
    unescaped,
    with_line_feeds,
)
from wordfit.prose.errors import UnreadableText
from wordfit.prose.formats.mail_replies import own_words
from wordfit.prose.spans import Kind

SECTION_END = None

# A draft may have no headers, and start with "Note: ".
_HEADERS = re.compile(
    r"(?:From .*\n)?(?:[!-9;-~]++[ \t]*+:.*\n(?:[ \t].*\n)*+)*?"
    r"(?i:from|to|subject|date|received|message-id|mime-version|content-type):"
)
# That of a reply is someone else's, and one with encoded words cannot be changed in place.
_SUBJECT = re.compile(
    r"^subject:[ \t]*+(?!(?:re|fwd?|aw|antw|rv|wg):)(?:\[[^]\n]*+\][ \t]*+)*+(.*(?:\n[ \t].*)*+)",
    re.IGNORECASE | re.MULTILINE,
)
_QUOTED_PRINTABLE = re.compile(r"=[ \t]*+\r?\n|(?:=[\dA-Fa-f]{2}(?:=\r?\n(?==[\dA-Fa-f]))?)++")
_BYTE = re.compile(r"=([\dA-Fa-f]{2})")
_SURROGATE = re.compile("[\ud800-\udfff]")


def unpack(source: str) -> Contents:
    contents, top = Unpacked(), int(source.startswith("\ufeff"))
    source = _SURROGATE.sub("\ufffd", with_line_feeds(source))
    try:
        message = message_from_string(
            source[top:] if _HEADERS.match(source, top) else f"\n{source[top:]}"
        )
        bodies = list(_bodies(message))
    except RecursionError as error:
        raise UnreadableText("The message's parts are nested too deep.") from error
    position = _body_start(source, message)
    subject = _SUBJECT.search(source[top:position])
    if subject and "=?" not in subject[1]:
        start, end = subject.span(1)
        contents.add([as_written(source, top + start, top + end)], Part(module="mail"))
    for body in bodies:
        payload = str(body.get_payload())
        start = position if body is message else source.find(f"\n{payload}", position) + 1
        if start >= position:
            position = start + len(payload)
            _add_body(contents, source, start, position, body)
    return contents


def _body_start(source: str, message: Message) -> int:
    if not message.is_multipart():
        return len(source) - len(str(message.get_payload()))
    blank = re.search(r"\n\r?\n", source)
    return blank.end() if blank else 0


def _bodies(part: Message) -> Iterator[Message]:
    """Not attachments or forwarded messages. Of alternatives, the first: the plainest."""
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in part.get_payload():
            found = list(_bodies(child)) if isinstance(child, Message) else []
            yield from found
            if found and part.get_content_subtype() == "alternative":
                return
    elif part.get_content_subtype() in ("encrypted", "pkcs7-mime", "pgp-encrypted"):
        raise UnreadableText("The message is encrypted.")
    elif part.get_content_type() in ("text/plain", "text/html") and not part.get_filename():
        yield part
    elif part.get_content_maintype() == "multipart":
        yield part  # Its boundary is missing, so it is all one text.


def _add_body(contents: Unpacked, source: str, start: int, end: int, body: Message) -> None:
    encoding = str(body.get("content-transfer-encoding", "")).strip().lower()
    if encoding == "base64":
        raise UnreadableText(
            "The message's text is in base64, where no word has a place. Check it as a .txt file."
        )
    part = Part()
    runs = [as_written(source, start, end)]
    if encoding == "quoted-printable":
        charset = _charset(body)
        part = Part(escape=_quoter(charset))
        runs = list(unescaped(source, start, end, _QUOTED_PRINTABLE, partial(_unquoted, charset)))
    if body.get_content_subtype() == "html":
        contents.add(runs, part._replace(module="mail_html"))
    else:
        contents.add(runs, part, own_words)


def _charset(body: Message) -> str:
    """Mail programs say ASCII or Latin-1 for Windows-1252."""
    declared = body.get_content_charset("utf-8")
    try:
        "a".encode(declared).decode(declared, "replace")
    except (LookupError, ValueError):
        return "utf-8"
    return "cp1252" if codecs.lookup(declared).name in ("ascii", "iso8859-1") else declared


def _unquoted(charset: str, escapes: re.Match[str]) -> Iterator[Run]:
    decoder, start = codecs.getincrementaldecoder(charset)("replace"), escapes.start()
    for byte in _BYTE.finditer(escapes.string, *escapes.span()):
        if text := decoder.decode(bytes.fromhex(byte[1])):
            yield Run(start, byte.end(), text[-1])
            start = byte.end()


@cache
def _quoter(charset: str) -> Callable[[str], str]:
    """The same one each time, so that a paragraph keeps its identity."""
    return partial(_quoted, charset)


def _quoted(charset: str, words: str) -> str:
    """Word by word, since a space at the end would be escaped as well."""
    encoded = (quopri.encodestring(word.encode(charset)) for word in words.split(" "))
    return b" ".join(encoded).decode("ascii")


def read(builder: Builder, markup: str) -> None:
    """Reads the subject."""
    builder.text(0, len(builder.source))
    builder.mark(0, len(builder.source), Kind.HEADING)
