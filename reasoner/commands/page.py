"""Draws an outcome's rationale in one self-contained web page."""

from pathlib import Path

from jinja2 import Environment, PackageLoader

from artifact_bank.errors import ReasonerError
from reasoner.outcomes import Outcome


def write_page(outcome: Outcome, path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ReasonerError(
            f"{path}: a page's name must end in .html, so that nothing else is overwritten."
        )
    templates = Environment(loader=PackageLoader("reasoner.commands", "."), autoescape=True)
    try:
        path.write_text(
            templates.get_template("page.html").render(outcome=outcome), encoding="utf-8"
        )
    except OSError as error:
        raise ReasonerError(
            f"{path}: {error.strerror}. Name a file that you can write to."
        ) from error
