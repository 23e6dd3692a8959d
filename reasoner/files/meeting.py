"""Joins an RDF file's things to the rows of a table in the bank that is about the same things."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from artifact_bank.resources import is_resource, local_name
from artifact_bank.sources import Sources
from reasoner.files.identities import are_the_same


def same_things(
    classes: Mapping[str, str], labels: Mapping[str, str], sources: Sources
) -> Iterator[tuple[str, str]]:
    """Pairs a row's key with a resource's. `classes` has each resource's first class."""
    names = {key: labels.get(key) or local_name(key) for key in classes if is_resource(key)}
    uses, sizes = Counter(names.values()), sources.class_sizes()
    resources = {name: key for key, name in names.items() if uses[name] == 1}
    tables: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for name, row, class_name, _ in sources.memberships(resources if sizes else ()):
        if not is_resource(row):
            tables[class_name][name].add(row)
    own_sizes = Counter(classes.values())
    for class_name, rows in tables.items():
        size = sum(own_sizes[name] for name in {classes[resources[name]] for name in rows})
        if are_the_same(len(rows), size, sizes[class_name]):
            yield from (
                (min(keys), resources[name]) for name, keys in rows.items() if len(keys) == 1
            )
