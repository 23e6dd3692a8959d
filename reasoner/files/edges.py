"""Reads a table whose rows are edges."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from artifact_bank.artifacts import Draft
from artifact_bank.form import Atom
from artifact_bank.rows import Cell, stated
from reasoner.files.identities import Directory
from reasoner.files.inputs import UNNAMED_STREAM, counted
from reasoner.files.references import end_reference
from reasoner.files.rosters import Roster, title_words
from reasoner.files.shapes import Ends, is_called_a_graph
from reasoner.files.tables import Table, relation_name
from reasoner.files.triples import Details
from reasoner.progress import shown

_LINKS_TO = "links_to"
_OCCURRENCE = "occurrence"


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
        self._seen: Counter[Atom] = Counter()

    def facts(self) -> Iterator[Cell | Draft]:
        table, ends, rows = self._table, self._ends, self._table.held()
        between = f" between rows of {self._from.home.source}" if self.joins_rows else ""
        between = "" if self._from.home.source == table.input.source else between
        table.input.report.taken_as.append(f"a list of {counted(len(rows), 'edge')}{between}")
        details, named = Details(table, ends), cache(relation_name)
        is_unnamed = is_called_a_graph(table) or table.title == UNNAMED_STREAM
        usual = _LINKS_TO if is_unnamed else "_".join(title_words(table.title))
        for line, cells in shown(rows, f"Loading {table.input.source}"):
            if not (cells[ends.source] and cells[ends.target]):
                raise table.error(line, "this edge lacks an end. Fill it in, or remove the row.")
            args = self._from.key(cells[ends.source]), self._to.key(cells[ends.target])
            relation = "" if ends.relation is None else cells[ends.relation]
            relation = named(relation) if relation else usual
            yield stated(atom := self._numbered(details.atom(relation, args, cells)), line)
            if ends.direction is not None and cells[ends.direction].lower() == "undirected":
                yield stated(replace(atom, args=args[::-1]), line)
        if repeats := len(rows) - len(self._seen):
            table.input.report.remarks.append(
                f"Edges that equal an earlier one, each kept with its {_OCCURRENCE}: {repeats:,}."
            )

    def _numbered(self, atom: Atom) -> Atom:
        """Equal facts are one fact, so a parallel edge says which of them it is."""
        self._seen[atom] += 1
        if (count := self._seen[atom]) == 1:
            return atom
        qualifiers = dict(atom.qualifiers) | {_OCCURRENCE: Fraction(count)}
        return replace(atom, qualifiers=tuple(sorted(qualifiers.items())))
