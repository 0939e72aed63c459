"""Stores a writer's choices in a settings file, leaving the rest of it as they wrote it.

In each function `project` is a folder, or None for the user-wide file. The file that governs
the folder is edited; if there is none, wordfit.toml is made there. The file is returned.
"""

from __future__ import annotations

import codecs
import copy
import errno
import os
import shutil
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, InlineTable, Table, Whitespace

from wordfit.errors import SettingsError
from wordfit.findings import Finding
from wordfit.settings import Settings
from wordfit.settings_files import (
    FILE_NAME,
    absolute,
    governing_file,
    overlay_file,
    parse,
    read_file,
    table_keys,
    user_file,
)
from wordfit.settings_keys import normal_word

LOCK_SECONDS = 10

Section = MutableMapping[str, Any]


def allow_word(word: str, rule: str, project: Path | None) -> Path:
    return _edit(project, "allowed", lambda table: _append(table, rule, normal_word(word)))


def turn_off(rule: str, project: Path | None) -> Path:
    return _edit(project, "rules", lambda table: _set(table, rule, "off"))


def dismiss(finding: Finding, project: Path | None) -> Path:
    # The word tells a reviewer what the line is for. The sentence stays private.
    word = "".join(filter(str.isprintable, finding.lemma or finding.text))
    return _edit(
        project, "dismissed", lambda table: _append(table, finding.rule, finding.fingerprint, word)
    )


def _append(table: Section, key: str, value: str, comment: str = "") -> None:
    if value in table.get(key, ()):
        return
    # One entry a line makes small diffs, but an inline table has to stay on its line.
    if key not in table:
        _set(table, key, tomlkit.array("[]" if isinstance(table, InlineTable) else "[\n]"))
    entries = table[key]
    if isinstance(entries, Array) and "\n" in entries.as_string():
        entries.add_line(value, comment=comment)
    else:
        entries.append(value)


def _set(table: Section, key: str, value: object) -> None:
    # tomlkit counts the comment above the next table as this one's, and would add the key below it.
    body = table.value.body if isinstance(table, Table) else []
    end = len(body)
    for index in reversed(range(len(body))):
        name, item = body[index]
        if name is not None:
            break
        if isinstance(item, Whitespace):
            end = index
    tail = body[end:]
    del body[end:]
    table[key] = value
    body.extend(tail)


def _edit(project: Path | None, section: str, change: Callable[[Section], None]) -> Path:
    with _writer_lock():
        if project is None:
            file = user_file()
        else:
            file = governing_file(project) or absolute(project) / FILE_NAME
        before = read_file(file) if os.path.lexists(file) else b""
        after = _edited(file, before, section, change)
        if after != before:
            try:
                _replace(file.resolve(), after)
            except OSError as error:
                raise SettingsError(f"{file}: cannot write it: {error.strerror}.") from error
    return file


def _edited(file: Path, before: bytes, section: str, change: Callable[[Section], None]) -> bytes:
    overlay_file(Settings(), file, before)
    keys = (*table_keys(file), section)
    expected = copy.deepcopy(dict(parse(file, before)))
    change(_descend(expected, keys))
    if expected == parse(file, before):
        return before

    by_hand = SettingsError(f'{file}: cannot change "{section}" in this layout. Edit it by hand.')
    try:
        document = _with_section(before.decode("utf-8-sig").replace("\r\n", "\n"), keys)
        change(_descend(document, keys))
        text = document.as_string().replace("\n", "\r\n" if b"\r\n" in before else "\n")
        after = text.encode("utf-8-sig" if before.startswith(codecs.BOM_UTF8) else "utf-8")
        # A second parser must agree that nothing else changed.
        if parse(file, after) != expected:
            raise by_hand
    except (TOMLKitError, ValueError, SettingsError) as error:
        raise by_hand from error
    overlay_file(Settings(), file, after)
    return after


def _with_section(text: str, keys: tuple[str, ...]) -> tomlkit.TOMLDocument:
    """Adds a missing table at the end: tomlkit's own place for it can split another table."""
    document = tomlkit.parse(text)
    table: Section = document
    for key in keys:
        if key not in table and not isinstance(table, InlineTable):
            return tomlkit.parse(f"{text.rstrip()}\n\n[{'.'.join(keys)}]\n".lstrip("\n"))
        table = table.get(key, {})
    return document


def _descend(table: Section, keys: tuple[str, ...]) -> Section:
    for key in keys:
        if key not in table:
            table[key] = {}
        table = table[key]
    return table


@contextmanager
def _writer_lock() -> Iterator[None]:
    """One lock for all of a user's settings files, so that none is left in their projects."""
    from filelock import FileLock, Timeout

    path = user_file().with_name(".lock")
    lock = FileLock(path, timeout=LOCK_SECONDS)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise SettingsError("Another wordfit is saving settings. Try again.") from error
    except OSError as error:
        raise SettingsError(
            f"{path.parent}: cannot write there: {error.strerror}. "
            "Set WORDFIT_CONFIG to a folder that you can write to."
        ) from error
    try:
        yield
    finally:
        lock.release()


def _replace(file: Path, data: bytes) -> None:
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    # The name is fixed so that the next write clears what a killed one left.
    draft = file.with_name(f".{file.name}.wordfit-draft")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
