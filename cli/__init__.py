"""The `wordfit` command."""

import click


@click.group()
def main() -> None:
    """Find words that are too hard for the reader, or wrong in their sentence."""


@main.command()
def serve() -> None:
    """Run the language server on standard input and output."""
    from wordfit.server import serve as run

    raise SystemExit(run())
