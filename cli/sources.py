"""Turns the paths on a command line into the texts to check."""

from __future__ import annotations

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from wordfit.cli.git_ignores import GitIgnores
from wordfit.cli.options import STDIN
from wordfit.cli.output.terminal import counted
from wordfit.cli.program import explain
from wordfit.errors import WordfitError
from wordfit.files import is_binary, is_source, markup_for, text_of, unreadable_markup
from wordfit.settings import DEFAULT_SEVERITY, Settings
from wordfit.settings.files import absolute, is_excluded, settings_for
from wordfit.settings.work_trees import in_work_tree

MAX_BYTES = 50_000_000
OTHER_PEOPLES_FOLDERS = {
    *(".git", ".hg", ".ipynb_checkpoints", ".jj", ".svn", "node_modules", "site-packages")
}
WORD_LOCK = "~$"


@dataclass(frozen=True)
class Source:
    name: str
    """As reports show it."""
    path: Path | None
    """None for standard input."""
    markup: str
    settings: Settings

    def read(self) -> str:
        return self.text_of(self.read_bytes())

    def read_bytes(self) -> bytes:
        return _read(self.path)

    def text_of(self, data: bytes) -> str:
        """The text to check in these bytes, which may be another revision's."""
        return text_of(data, self.markup)

    @property
    def is_writable(self) -> bool:
        """Whether its text, with suggestions put in, may be written back.

        A notebook's may: the text is its JSON, and the suggestions are escaped for that. A Word
        file's is only a transcript.
        """
        return self.path is not None and not is_binary(self.markup)


class SourceFinder:
    """What cannot be checked is noted in `notices` or `errors`, and the search goes on."""

    def __init__(
        self, flags: Mapping[str, object], select: tuple[str, ...], stdin_name: str | None
    ) -> None:
        self.notices: list[str] = []
        self.errors: list[str] = []
        self._flags = flags
        self._select = select
        self._stdin_name = stdin_name
        self._sources: dict[Path | None, Source] = {}
        self._settings: dict[Path, Settings] = {}
        self._reached: set[Path] = set()
        """What was named, and the folders that were searched."""
        self._unreadable: dict[Path, str] = {}

    def find(self, paths: Iterable[str]) -> list[Source]:
        for name in dict.fromkeys(paths):
            try:
                self._add_named(name)
            except (OSError, WordfitError) as error:
                self._failed(error)
        unnamed = (kind for path, kind in self._unreadable.items() if path not in self._reached)
        for markup, number in Counter(unnamed).items():
            self.notices.append(f"skipped {counted(number, 'file')}: wordfit cannot read {markup}.")
        return list(self._sources.values())

    def refreshed(self, source: Source) -> Source:
        """With the settings as they are now."""
        self._settings.clear()
        folder = in_work_tree(absolute(Path(source.name))).parent
        return replace(source, settings=self._settings_in(folder))

    def _add_named(self, argument: str) -> None:
        if argument == STDIN and not self._stdin_name:
            self._sources[None] = Source("<stdin>", None, "text", self._settings_in(Path.cwd()))
            return
        file = None if argument == STDIN else Path(argument)
        # os.stat refuses the empty name of an unset shell variable. Path would read it as ".".
        is_folder = file is not None and stat.S_ISDIR(os.stat(argument).st_mode)  # noqa: PTH116
        path = file or Path(self._stdin_name or "")
        location = in_work_tree(absolute(path))
        if file is not None and not self._reach(location):
            return
        settings = self._settings_in(location if is_folder else location.parent)
        if is_excluded(location, settings):
            self.notices.append(f"skipped {path}: the settings exclude it.")
        elif is_folder:
            self._add_tree(path)
        elif _is_word_lock(path.name):
            self.notices.append(f"skipped {path}: it is the lock that Word keeps on an open file.")
        elif unreadable := unreadable_markup(path.name):
            self.notices.append(f"skipped {path}: wordfit cannot read {unreadable}.")
        elif markup := markup_for(path.name) or (None if "." in path.name else "text"):
            self._sources.setdefault(file and location, Source(str(path), file, markup, settings))
        else:
            # Binary or unreadable data is an error, whatever its name.
            try:
                text_of(_read(file), "text")
            except WordfitError as error:
                raise WordfitError(f"{path}: {error}") from error
            self.notices.append(f"skipped {path}: wordfit does not read this kind of file.")

    def _add_tree(self, top: Path) -> None:
        pending = [(top, GitIgnores.above(absolute(top)))]
        while pending:
            folder, ignores = pending.pop()
            try:
                ignores = ignores.entering(absolute(folder))
                subfolders = self._add_folder(folder, ignores)
            except (OSError, WordfitError) as error:
                self._failed(error)
            else:
                pending += [(f, ignores) for f in reversed(subfolders) if self._reach(absolute(f))]

    def _reach(self, location: Path) -> bool:
        """Whether this is the first time. Arguments may overlap, or spell one path in two ways."""
        is_new = location not in self._reached
        self._reached.add(location)
        return is_new

    def _add_folder(self, folder: Path, ignores: GitIgnores) -> list[Path]:
        """Adds its files, and returns the subfolders to search. Links are not followed."""
        location = absolute(folder)
        settings = self._settings_in(location)
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: entry.name)

        def wanted(name: str, *, is_folder: bool = False) -> bool:
            path = location / name
            return not ignores.match(path, is_folder=is_folder) and not is_excluded(path, settings)

        subfolders = []
        for entry in entries:
            name = entry.name
            if entry.is_dir(follow_symlinks=False):
                if wanted(name, is_folder=True) and not _belongs_to_others(folder / name):
                    subfolders.append(folder / name)
            elif not entry.is_file(follow_symlinks=False) or _is_word_lock(name):
                continue
            elif markup := markup_for(name):
                if (settings.source_files or not is_source(markup)) and wanted(name):
                    source = Source(str(folder / name), folder / name, markup, settings)
                    self._sources.setdefault(location / name, source)
            elif (unreadable := unreadable_markup(name)) and wanted(name):
                self._unreadable[location / name] = unreadable
        return subfolders

    def _settings_in(self, folder: Path) -> Settings:
        if folder not in self._settings:
            settings = settings_for(folder, flags=self._flags)
            self._settings[folder] = _only(self._select, settings) if self._select else settings
        return self._settings[folder]

    def _failed(self, error: Exception) -> None:
        # Many paths can share one broken settings file.
        if (message := explain(error)) not in self.errors:
            self.errors.append(message)


def _only(rules: tuple[str, ...], settings: Settings) -> Settings:
    """A selected rule runs even if the settings turn it off."""
    severity = dict.fromkeys(settings.severity, "off")
    for rule in rules:
        severity[rule] = (settings.severity if rule in settings.rules else DEFAULT_SEVERITY)[rule]
    return replace(settings, severity=severity)


def _belongs_to_others(folder: Path) -> bool:
    is_virtual_environment = os.path.isfile(folder / "pyvenv.cfg")  # noqa: PTH113
    return is_virtual_environment or folder.name in OTHER_PEOPLES_FOLDERS


def _is_word_lock(name: str) -> bool:
    return name.startswith(WORD_LOCK) and markup_for(name) == "word"


def _is_open_in_word(path: Path) -> bool:
    """The lock's name leaves out up to two characters of a long one."""
    locks = (WORD_LOCK + path.name[cut:] for cut in range(3))
    return any(os.path.lexists(path.with_name(lock)) for lock in locks)


def _read(path: Path | None) -> bytes:
    try:
        if path is None:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with path.open("rb") as stream:
                data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        if isinstance(error, PermissionError) and path and _is_open_in_word(path):
            raise WordfitError("The file is locked, since Word has it open. Close it.") from error
        raise WordfitError(error.strerror) from error
    if len(data) > MAX_BYTES:
        raise WordfitError(f"wordfit reads at most {MAX_BYTES // 1_000_000} MB from one file.")
    return data
