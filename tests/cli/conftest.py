import os
import shutil
import subprocess
import sysconfig

import pytest


class Wordfit:
    """Runs the installed command. Each run that loads the models takes seconds."""

    program = shutil.which("wordfit", path=sysconfig.get_path("scripts"))

    def environment(self, **extra):
        host_settings = ("FORCE_COLOR", "NO_COLOR", "GITHUB_WORKSPACE", "WORDFIT_DEBUG")
        inherited = {key: value for key, value in os.environ.items() if key not in host_settings}
        return inherited | {"COLUMNS": "80", "TERM": "xterm"} | extra

    def __call__(self, *arguments, cwd=None, stdin="", stdout=subprocess.PIPE, **environment):
        run = subprocess.run(
            [self.program, *arguments],
            cwd=cwd,
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=self.environment(**environment),
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in run.stderr
        return run


@pytest.fixture(scope="session")
def wordfit():
    return Wordfit()


@pytest.fixture(scope="session")
def tree(tmp_path_factory):
    """Makes a new folder that holds the given files."""

    def make(files):
        folder = tmp_path_factory.mktemp("tree")
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return make
