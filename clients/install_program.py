"""Installs a program from conda-forge for the editor tests, with no conda on the machine."""

from __future__ import annotations

import argparse
import asyncio
import os
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_program(spec: str, folder: Path) -> None:
    channel = os.environ.get("WORDFIT_CONDA_CHANNEL", "conda-forge")
    records = await solve([channel], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, folder.resolve(), show_progress=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", help="a package and its version, as in nvim=0.12.2")
    parser.add_argument("folder", type=Path, help="the program lands in FOLDER/bin")
    arguments = parser.parse_args()
    asyncio.run(install_program(arguments.spec, arguments.folder))
    # rattler's threads can still be calling into Python as it shuts down, which crashes it.
    os._exit(0)
