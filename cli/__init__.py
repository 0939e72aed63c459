"""The `wordfit` command."""

from __future__ import annotations

import click

from wordfit.cli.commands.check import check
from wordfit.cli.commands.completion import completion
from wordfit.cli.commands.corpus import corpus
from wordfit.cli.commands.download import download
from wordfit.cli.commands.examples import examples
from wordfit.cli.commands.fix import fix
from wordfit.cli.commands.report import report
from wordfit.cli.commands.serve import serve
from wordfit.cli.program import Program
from wordfit.cli.tuning import tune_process


@click.group(
    cls=Program,
    commands=[check, completion, corpus, download, examples, fix, report, serve],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="wordfit", message="wordfit %(version)s")
def main() -> None:
    """Find words that are too hard for the reader, or wrong in their sentence."""
    tune_process()
