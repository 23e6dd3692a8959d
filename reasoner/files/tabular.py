"""Turns the tables of one load into facts: rows into things, and columns into relations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from artifact_bank.artifacts import Draft
from artifact_bank.rows import Cell, valued
from artifact_bank.sources import ALIAS, LABEL, NAME, NAMING
from reasoner.files.cells import TIME, time_in, typed
from reasoner.files.edges import EdgeList
from reasoner.files.identities import Directory
from reasoner.files.inputs import counted
from reasoner.files.options import NONE
from reasoner.files.references import Reference, column_reference
from reasoner.files.rosters import Member, Roster, roster_of
from reasoner.files.shapes import edge_ends, triple_ends
from reasoner.files.stacks import stacked
from reasoner.files.tables import CLASS, Several, Table, column_name, parts, relation_name
from reasoner.files.triples import triple_facts
from reasoner.progress import shown

Facts = Iterator[Cell | Draft]


class Tables:
    """Tables are read together, since a cell of one may refer to a row of another."""

    def __init__(self, tables: Sequence[Table], directory: Directory) -> None:
        _check_key(tables)
        self._directory = directory
        self._ends = {table: triple_ends(table) or edge_ends(table) for table in tables}
        rosters = {t: roster_of(t) for t in tables if not self._ends[t] and t.held()}
        self._rosters = dict(stacked(rosters))
        directory.enrol(self._rosters.values())

    def facts(self, table: Table) -> Facts:
        if table in self._rosters:
            return _Rows(self._rosters[table], self._directory).facts()
        if not (ends := self._ends[table]):
            return iter(())
        rosters = list(self._rosters.values())
        if not triple_ends(table):
            return EdgeList(table, ends, self._directory, rosters).facts()
        # Triples beside a list of objects, as in a scene graph, are edges between those.
        if beside := [roster for roster in rosters if roster.table.input is table.input]:
            edges = EdgeList(table, ends, self._directory, beside)
            if edges.joins_rows:
                return edges.facts()
        table.input.report.taken_as.append("triples")
        return triple_facts(table, ends)


def _check_key(tables: Sequence[Table]) -> None:
    for key in {table.input.options.key or NONE for table in tables} - {NONE}:
        own = [table for table in tables if table.input.options.key == key]
        if all(column_name(key) not in table.header for table in own):
            raise own[0].error(
                0,
                f'there is no column "{key}". Give --key one of {", ".join(own[0].header)}, '
                f"or {NONE}.",
            )


class _Rows:
    def __init__(self, roster: Roster, directory: Directory) -> None:
        self._roster, self._directory = roster, directory
        self._table = table = roster.table
        self._classes = table.find(CLASS)
        places = {table.header[n]: n for n in table.places(but=(roster.key, self._classes))}
        cells = {heading: table.distinct(place) for heading, place in places.items()}
        texts = [h for h in places if h in (NAME, ALIAS) or places[h] in roster.naming]
        self._references = {
            heading: reference
            for heading in places
            if heading not in texts
            and (reference := column_reference(directory, roster, heading, cells[heading]))
        }
        self._columns = typed(
            table, {h: cells[h] for h in places if h not in texts and h not in self._references}
        )
        once = all(len({tuple(cells) for _, cells in m.rows}) == 1 for m in roster.members)
        self._plan = [
            (place, heading, self._relation(heading), once and not _has_lists(table, place))
            for heading, place in places.items()
        ]
        self._sizes = {heading: len(own) for heading, own in cells.items()}
        self._texts: dict[str, dict[str, int]] = defaultdict(dict)
        self._report()

    def facts(self) -> Facts:
        for member in shown(self._roster.members, f"Loading {self._table.input.source}"):
            thing = self._directory.things[member].key
            yield from self._identity(member, thing)
            for line, cells in member.rows:
                for place, heading, relation, sole in self._plan:
                    for cell in parts(cells[place]):
                        yield from self._cell(thing, heading, relation, cell, cells, line, sole)
        self._report_texts()

    def _identity(self, member: Member, thing: str) -> Facts:
        roster, (line, cells) = self._roster, member.rows[0]
        yield roster.class_name, thing, "", 0, 0, line
        for listed in () if self._classes is None else parts(cells[self._classes]):
            for name in listed.replace(":", ";").split(";"):
                yield from [(relation_name(name), thing, "", 0, 0, line)] * bool(name.strip())
        is_named = any(
            self._table.header[place] in NAMING and cells[place] for place in roster.naming
        )
        if member.label and not is_named:
            yield LABEL, thing, member.label, 0, 0, line
        if member.alias:
            yield ALIAS, thing, member.alias, 0, 0, line
        if thing != member.own:
            is_first = self._directory.things[member].members[0].own == member.own
            labels = is_first and not member.label and thing.startswith(f"{member.own} (")
            yield LABEL if labels else ALIAS, thing, member.own, 0, 0, line

    def _cell(
        self,
        thing: str,
        heading: str,
        relation: str,
        cell: str,
        row: list[str],
        line: int,
        sole: bool,
    ) -> Facts:
        if reference := self._references.get(heading):
            yield from _referring(reference, relation, thing, cell, row, line, sole)
        elif (column := self._columns.get(heading)) is None:
            yield relation, thing, str(cell), 0, int(sole), line
        elif column.truths:
            yield relation, thing, "", int(not column.truths[cell]), 0, line
        else:
            yield valued(relation, thing, value := column.value(cell), line, sole)
            if isinstance(value, str):
                self._texts[heading].setdefault(cell, line)
            elif time := time_in(cell, value):
                yield f"{relation}_{TIME}", thing, time, 0, 0, line

    def _relation(self, heading: str) -> str:
        if heading == LABEL and self._table.find(LABEL) not in self._roster.naming:
            return f"has_{heading}"  # It holds a category, which must not rename the rows.
        bare = heading.removesuffix("_id")
        return bare if heading in self._references and bare not in self._table.header else heading

    def _report(self) -> None:
        roster, table, report = self._roster, self._table, self._table.input.report
        keyed = (
            "with no key"
            if roster.key is None
            else f"keyed by {table.header[roster.key].lstrip('~')}"
        )
        named = " and ".join(table.header[place] for place in roster.naming)
        report.taken_as.append(
            f"a table of {counted(len(roster.members), roster.class_name)}, {keyed}"
            + (f" and named by {named}" if named else "")
        )
        links = [f"{h} to {r.home.class_name}" for h, r in self._references.items()]
        report.remarks += [f"Columns that refer to rows: {', '.join(links)}."] * bool(links)
        if repeats := [m.rows[1][0] for m in roster.members if m.rows[1:]]:
            report.remarks.append(
                f"Keys with several rows, whose values add up: {len(repeats):,}, "
                f"the first on line {min(repeats)}."
            )

    def _report_texts(self) -> None:
        for heading, texts in self._texts.items():
            if 2 * len(texts) <= self._sizes[heading]:
                (cell, line), *others = texts.items()
                self._table.input.report.remarks.append(
                    f'Kept as text among the values of {heading}: "{cell}" on line {line}'
                    + (f" and {len(others):,} more." if others else ".")
                )


def _referring(
    reference: Reference,
    relation: str,
    thing: str,
    cell: str,
    row: list[str],
    line: int,
    sole: bool,
) -> Facts:
    yield relation, thing, (key := reference.key(cell, row)), 0, int(sole), line
    if key == f"{cell} ({reference.home.class_name})" and all(
        other.key != key for other in reference.directory.named(cell)
    ):
        yield LABEL, key, str(cell), 0, 0, line


def _has_lists(table: Table, place: int) -> bool:
    return any(isinstance(cell, Several) for cell in table.cells(place))
