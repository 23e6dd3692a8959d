"""Tells triples and edge lists from tables whose rows are things."""

from dataclasses import dataclass

from reasoner.files.cells import is_value
from reasoner.files.options import NONE
from reasoner.files.repeats import is_text
from reasoner.files.rosters import own_ids, title_words
from reasoner.files.tables import CLASS, DIRECTION, FROM, ID, TO, Table

TRIPLE = (
    ("subject", "head", "subj", "s", "subject_id"),
    ("relation", "predicate", "property", "rel", "pred", "p", "r"),
    ("object", "tail", "obj", "o", "t", "object_id"),
)
EDGE = (
    (FROM, "source", "from", "src", "source_id", "from_id", "node1", "node_1", "subject"),
    (TO, "target", "to", "dst", "target_id", "to_id", "node2", "node_2", "object"),
)

_RELATIONS = (
    CLASS,
    *TRIPLE[1][:2],
    "relationship",
    "label",
    "label_e",
    "labele",
    "interaction",
    "type",
)
_DIRECTIONS = {"directed", "undirected"}
_GRAPH_WORDS = (
    *("edge", "edges", "edgelist", "link", "links", "graph", "network"),
    *("relation", "relations", "relationships"),
)


@dataclass(frozen=True)
class Ends:
    """The places of an edge's parts. All other columns say more about the edge."""

    source: int
    target: int
    relation: int | None
    direction: int | None = None
    id: int | None = None

    @property
    def places(self) -> tuple[int | None, ...]:
        return self.source, self.target, self.relation, self.direction, self.id


def is_triples(table: Table) -> bool:
    return triple_ends(table) is not None


def triple_ends(table: Table) -> Ends | None:
    options = table.input.options
    source, relation, target = (table.find(*words) for words in TRIPLE)
    if options.shape not in (None, "triples") or (options.key and not options.shape):
        return None
    if source is not None and relation is not None and target is not None:
        return Ends(source, target, relation)
    is_cut = len(table.header) == 2 and relation is not None and (source, target) != (None, None)
    if is_cut or (options.shape and len(table.header) != 3):
        raise table.error(
            0, "triples need the columns subject, relation and object. Name all three."
        )
    return Ends(0, 2, 1) if options.shape else None


def edge_ends(table: Table) -> Ends | None:
    options = table.input.options
    source, target = (table.find(*words) for words in EDGE)
    is_forced = options.shape == "edges" or FROM in table.header
    if is_forced and len(table.header) < 2:
        raise table.error(0, "an edge list needs the columns source and target. Add them.")
    if source is None or target is None:
        return Ends(0, 1, table.find(*_RELATIONS)) if is_forced else None
    direction = next((place for place in table.places() if _is_direction(table, place)), None)
    relation = table.find(*(h for h in _RELATIONS if table.find(h) != direction))
    ends = Ends(source, target, relation, direction, table.find(ID, "id", "key"))
    if is_forced:
        return ends
    is_table = options.shape or (options.key and options.key.lower() in (*table.header, NONE))
    return None if is_table or _describes_rows(table, ends) or _has_records(table, ends) else ends


def is_called_a_graph(table: Table) -> bool:
    return title_words(table.title)[-1] in _GRAPH_WORDS


def _has_records(table: Table, ends: Ends) -> bool:
    """Whether rows have ids, or unlike ends, and nothing else says that they are a graph's."""
    has_relation = ends.relation is not None and table.header[ends.relation] != "type"
    if has_relation or ends.direction is not None or is_called_a_graph(table):
        return False
    has_ids = table.find(*own_ids(table)) is not None
    return has_ids or (is_text(table, ends.source) and all(map(is_value, table.cells(ends.target))))


def _is_direction(table: Table, place: int) -> bool:
    """Gephi's "Type" column."""
    is_named = table.header[place] in ("type", DIRECTION)
    return is_named and {cell.lower() for cell in table.cells(place)} <= _DIRECTIONS


def _describes_rows(table: Table, ends: Ends) -> bool:
    """A flight's or a holiday's "from" and "to" are two of its cells, and no edge."""
    sample = [cells for _, cells in table.held()[:100]]
    if any(is_value(cells[ends.source]) and not cells[ends.source].isdigit() for cells in sample):
        return True
    others = [place for place in table.places(but=ends.places) if place < ends.source]
    return any(cells[place] and not is_value(cells[place]) for cells in sample for place in others)
