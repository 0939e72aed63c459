"""The errors that a user can act on."""


class WordfitError(Exception):
    """Its message names the cause and is ready to show, with no traceback."""


class SettingsError(WordfitError):
    """A settings file cannot be read or written, or holds a mistake."""
