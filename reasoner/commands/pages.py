"""Writes self-contained web pages."""

from pathlib import Path

from jinja2 import Environment, PackageLoader

from artifact_bank.errors import ReasonerError


def write_page(template: str, path: Path, **values: object) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise ReasonerError(
            f"{path}: a page's name must end in .html, so that nothing else is overwritten."
        )
    templates = Environment(loader=PackageLoader("reasoner.commands"), autoescape=True)
    try:
        path.write_text(templates.get_template(template).render(values), encoding="utf-8")
    except OSError as error:
        raise ReasonerError(
            f"{path}: {error.strerror}. Name a file that you can write to."
        ) from error
