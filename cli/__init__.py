"""The `wordfit` command. Modules here import what is slow inside the command that needs it."""

from __future__ import annotations

import gc

import click

from wordfit.cli.check import check
from wordfit.cli.corpus import corpus
from wordfit.cli.download import download
from wordfit.cli.examples import examples
from wordfit.cli.program import Program


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordfit", message="wordfit %(version)s")
def main() -> None:
    """Find words that are too hard for the reader, or wrong in their sentence."""
    # The models are a great many objects that never die. Python would keep searching them.
    gc.set_threshold(100_000, 20, 100)


@main.command()
# Some editors pass this to every language server.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def serve() -> None:
    """Run the language server on standard input and output."""
    from wordfit import server

    raise SystemExit(server.serve())


@main.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
def completion(shell: str) -> None:
    """Print a shell's script for tab completion."""
    from click.shell_completion import shell_complete

    raise SystemExit(shell_complete(main, {}, "wordfit", "_WORDFIT_COMPLETE", f"{shell}_source"))


main.add_command(check)
main.add_command(corpus)
main.add_command(download)
main.add_command(examples)
