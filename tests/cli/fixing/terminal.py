"""A program in a real terminal, at which a test types."""

import os
import re
import select
import subprocess
import sys

_PROMPT = re.compile(r"\d+ left> \Z")
_STYLE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_LONGEST_WAIT = 300
# Only a process's controlling terminal turns Ctrl-C into a signal, which a background job ignores.
_IN_TERMINAL = (
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
)


class Terminal:
    def __init__(self, command, cwd, environment):
        self._keyboard, inside = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _IN_TERMINAL, *command], cwd=cwd, env=environment, stdin=inside
        )
        os.close(inside)
        self.screen = self._read()
        """What has appeared since the last keys, up to the next prompt or the end."""

    def press(self, keys):
        os.write(self._keyboard, keys.encode())
        self.screen = self._read()
        return self.screen

    def answer(self, *lines):
        for line in lines:
            assert _PROMPT.search(self.screen), self.screen
            self.press(f"{line}\r")
        return self.screen

    @property
    def status(self):
        assert not _PROMPT.search(self.screen), self.screen
        return self.process.wait(_LONGEST_WAIT)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)

    def _read(self):
        data, text = b"", ""
        while not _PROMPT.search(text) and (more := self._next_bytes()):
            data += more
            text = _STYLE.sub("", data.decode(errors="replace")).replace("\r\n", "\n")
        assert "Traceback" not in text and "a fault in wordfit" not in text, text
        return text

    def _next_bytes(self):
        assert select.select([self._keyboard], [], [], _LONGEST_WAIT)[0], (
            "It neither asks nor ends."
        )
        try:
            return os.read(self._keyboard, 65536)
        except OSError:  # How Linux says that the program has ended.
            return b""
