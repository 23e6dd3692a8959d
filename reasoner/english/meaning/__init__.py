"""Gives parse trees their meaning. Each module registers the grammar's labels that it reads."""

from reasoner.english.meaning import (  # noqa: F401
    amounts,
    auxiliaries,
    clauses,
    descriptions,
    nominals,
    noun_phrases,
    predicates,
    roles,
    tallies,
    times,
    verbs,
)
