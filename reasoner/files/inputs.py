"""The things to load: files, the files in a folder, standard input and networkx graphs."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeAlias

from artifact_bank.errors import ReasonerError
from reasoner.english.words import plural
from reasoner.files.limits import LARGEST_FILE, LARGEST_HELD, MOST_FILES, check_size
from reasoner.files.options import FORMATS, Format, Options, either

if TYPE_CHECKING:
    import networkx as nx

    Loadable: TypeAlias = str | os.PathLike[str] | nx.Graph[Any]

STANDARD_INPUT = "-"
UNNAMED_STREAM = "stdin"

_STREAMED = (Format.DELIMITED, Format.JSON_LINES, Format.TURTLE, Format.N_TRIPLES, Format.RDF_XML)


@dataclass
class Report:
    """What the readers of one input have to tell the person who loads it."""

    taken_as: list[str] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def skip(self, what: str, line: int) -> None:
        self.skipped.setdefault(what, []).append(line)


def counted(count: int, noun: str) -> str:
    noun = noun.replace("_", " ")
    return f"{count:,} {noun if count == 1 else plural(noun)}"


@dataclass(eq=False)
class Input:
    where: str
    """How messages name it."""
    source: str
    place: str
    """Tells it from another input with the same name."""
    extension: str
    options: Options
    path: Path
    graph: nx.Graph[Any] | None = None
    in_folder: bool = False
    file_name: str = ""
    report: Report = field(default_factory=Report)

    @property
    def title(self) -> str:
        """What a table that has no name of its own is called."""
        return self.file_name or self.source

    @property
    def format(self) -> Format:
        return FORMATS[self.extension]


class Gathering:
    """`passed_over` are the files in folders that are in no known format."""

    def __init__(self, source: str | None, options: Options, scratch: Path) -> None:
        self._source, self._options, self._scratch = source, options, scratch
        self.inputs: list[Input] = []
        self.passed_over: list[str] = []

    def add(self, item: Loadable) -> None:
        if not isinstance(item, str | os.PathLike):
            self._add_graph(item)
        elif item == STANDARD_INPUT:
            self._add_stream()
        elif not os.fspath(item):
            raise ReasonerError("The file's name is empty. Name a file or a folder.")
        elif (path := Path(item)).is_dir():
            self._add_folder(path)
        else:
            self._add_file(path, path.name)

    def _add_file(self, path: Path, name: str, *, in_folder: bool = False) -> None:
        where, name, place = _legible(path), _legible(name), _legible(path.resolve())
        if any(other.place == place for other in self.inputs):
            return
        if not path.is_file():
            path.stat()
            raise ReasonerError(f"{where}: this is no ordinary file. Pipe it to `load -` instead.")
        extension = self._extension(where, path)
        most = LARGEST_FILE if FORMATS[extension] in _STREAMED else LARGEST_HELD
        check_size(where, path.stat().st_size, most)
        source = self._source or name
        self.inputs.append(
            Input(where, source, place, extension, self._options, path, None, in_folder, name)
        )

    def _add_folder(self, folder: Path) -> None:
        before = len(self.inputs)
        if len(paths := list(islice(_visible_files(folder), MOST_FILES + 1))) > MOST_FILES:
            raise ReasonerError(
                f"{folder}: it holds more than {MOST_FILES:,} files. Load it a part at a time."
            )
        for path in paths:
            if _suffix(path) in FORMATS and path.is_file() and not path.is_symlink():
                self._add_file(path, path.relative_to(folder).as_posix(), in_folder=True)
            else:
                self.passed_over.append(_legible(path))
        if len(self.inputs) == before:
            raise ReasonerError(f"{folder}: there is no file in it to load. {_KNOWN}")

    def _add_stream(self) -> None:
        where, source = "standard input", self._source or UNNAMED_STREAM
        extension = self._options.format or _suffix(Path(source))
        extension = extension if extension in FORMATS else "txt"
        most = LARGEST_FILE if FORMATS[extension] in _STREAMED else LARGEST_HELD
        path, digest = self._scratch / str(len(self.inputs)), hashlib.sha256()
        with path.open("wb") as copy:
            while block := sys.stdin.buffer.read(2**20):
                digest.update(block)
                copy.write(block)
                check_size(where, copy.tell(), most)
        place = f"{where} ({digest.hexdigest()[:12]})"
        self.inputs.append(Input(where, source, place, extension, self._options, path))

    def _add_graph(self, graph: nx.Graph[Any]) -> None:
        import networkx as nx

        if not isinstance(graph, nx.Graph):
            raise ReasonerError(
                f"A {type(graph).__name__} cannot be loaded. Give a path or a networkx graph."
            )
        source = self._source or str(graph.name) or "graph"
        self.inputs.append(
            Input(source, source, "networkx", "graphml", self._options, self._scratch, graph)
        )

    def _extension(self, where: str, path: Path) -> str:
        if (extension := self._options.format or _suffix(path) or "txt") not in FORMATS:
            raise ReasonerError(f"{where}: {path.suffix} files cannot be loaded. {_KNOWN}")
        return extension


_KNOWN = (
    f"The formats are {either(tuple(format.split()[0] for format in Format))}. "
    "Save it as one of those or, if it is one already, add --format."
)


@contextmanager
def gathered(
    items: Iterable[Loadable], source: str | None, options: Options
) -> Iterator[Gathering]:
    """Finds the inputs. Inside the block, a file that cannot be read is a `ReasonerError`."""
    try:
        with TemporaryDirectory() as scratch:
            gathering = Gathering(source, options, Path(scratch))
            for item in items:
                gathering.add(item)
            if not gathering.inputs:
                raise ReasonerError("There is nothing to load. Name a file.")
            yield gathering
    except OSError as error:
        raise ReasonerError(
            f"{_legible(error.filename or 'A file')}: {error.strerror or error}. "
            "Check the file's name and permissions."
        ) from error


def _visible_files(folder: Path) -> Iterator[Path]:
    """Leaves out hidden files, and the lock files that office programs keep beside open ones."""
    for path in sorted(folder.iterdir()):
        if not path.name.startswith((".", "~$")):
            is_folder = path.is_dir() and not path.is_symlink()
            yield from _visible_files(path) if is_folder else [path]


def _suffix(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def _legible(path: str | Path) -> str:
    """A path as text that can be stored, whatever the locale made of it."""
    return os.fsencode(path).decode(errors="replace")
