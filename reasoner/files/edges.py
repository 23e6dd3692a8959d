"""Reads a table whose rows are edges."""

from collections.abc import Iterator, Sequence
from functools import cache

from artifact_bank.artifacts import Draft
from artifact_bank.rows import Cell, stated
from reasoner.files.identities import Directory
from reasoner.files.inputs import counted
from reasoner.files.references import end_reference
from reasoner.files.rosters import Roster, title_words
from reasoner.files.shapes import Ends
from reasoner.files.tables import Table, relation_name
from reasoner.files.triples import Details
from reasoner.progress import shown

_LINKS_TO = "links_to"
_GENERIC = ("edge", "edges", "edgelist", "link", "links", "graph", "network", "stdin")
_RELATIONS = ("relation", "relations", "relationships")


class EdgeList:
    def __init__(
        self, table: Table, ends: Ends, directory: Directory, rosters: Sequence[Roster]
    ) -> None:
        self._table, self._ends = table, ends
        (self._from, found), (self._to, also) = (
            end_reference(directory, rosters, table.input.source, table.distinct(place))
            for place in (ends.source, ends.target)
        )
        self.joins_rows = found and also

    def facts(self) -> Iterator[Cell | Draft]:
        table, ends, rows = self._table, self._ends, self._table.held()
        between = f" between rows of {self._from.home.source}" if self.joins_rows else ""
        between = "" if self._from.home.source == table.input.source else between
        table.input.report.taken_as.append(f"a list of {counted(len(rows), 'edge')}{between}")
        details, named = Details(table, ends), cache(relation_name)
        words = title_words(table.title)
        usual = _LINKS_TO if words[-1] in (*_GENERIC, *_RELATIONS) else "_".join(words)
        for line, cells in shown(rows, f"Loading {table.input.source}"):
            if not (cells[ends.source] and cells[ends.target]):
                raise table.error(line, "this edge lacks an end. Fill it in, or remove the row.")
            args = self._from.key(cells[ends.source]), self._to.key(cells[ends.target])
            relation = "" if ends.relation is None else cells[ends.relation]
            relation = named(relation) if relation else usual
            yield stated(details.atom(relation, args, cells), line)
            if ends.direction is not None and cells[ends.direction].lower() == "undirected":
                yield stated(details.atom(relation, args[::-1], cells), line)
