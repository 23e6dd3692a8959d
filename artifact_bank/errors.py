"""The one kind of error that is meant for users."""


class ReasonerError(Exception):
    """Says where, what and how to fix it. The command that raises one changes nothing."""
