"""Warns when a rule's condition matches nothing in the bank, but something close does."""

from difflib import get_close_matches

from artifact_bank.form import Atom, Rule, atoms_in
from artifact_bank.readings import Reading
from artifact_bank.vocabulary import Role
from reasoner import models
from reasoner.logic.knowledge import STATING, Knowledge

_SPELLED_ALIKE = 0.82
# By arity. Unrelated classes and properties lie closer together than unrelated relations do.
_MEANT_ALIKE = {1: 0.5, 2: 0.32}
_MOST_COMPARED = 300
_MOST_NAMED = 2


def near_misses(reading: Reading | None, knowledge: Knowledge, encoder: str) -> list[str]:
    if not isinstance(reading, Rule):
        return []
    used = {atom.relation for atom in atoms_in(reading.heads + reading.body)}
    remarks = []
    for atom in {atom.relation: atom for atom in atoms_in(reading.body)}.values():
        signed = atom, atom.opposite()
        if any(knowledge.wordings.plays(each, *STATING, Role.MEMBER) for each in signed):
            continue
        usages = sorted(knowledge.wordings.usages("", True), key=lambda usage: -usage.uses)
        stated = (u.relation for u in usages if u.role in STATING and u.arity == len(atom.args))
        others = [name for name in dict.fromkeys(stated) if name not in used]
        if close := others and (_holding(atom, others, knowledge) or _alike(atom, others, encoder)):
            word, *words = (
                name.replace("_", " ") for name in (atom.relation, *close[:_MOST_NAMED])
            )
            listed = " and ".join(f'"{other}"' for other in words)
            remarks.append(
                f'Nothing in the bank has "{word}", but it has {listed}. '
                f"If that is the same, teach \"'{word}' means '{words[0]}'.\""
            )
    return remarks


def _holding(atom: Atom, others: list[str], knowledge: Knowledge) -> list[str]:
    """The relations that have the very value which the condition asks for."""
    values = [knowledge.things.resolve(term) for term in atom.args[1:2] if isinstance(term, str)]
    spellings = [
        spelling for value in values for spelling in knowledge.things.spellings(str(value))
    ]
    return [
        name for name in knowledge.bank.relations_at(spellings, forward=False) if name in others
    ]


def _alike(atom: Atom, others: list[str], encoder: str) -> list[str]:
    if spelled := get_close_matches(atom.relation, others, 1, _SPELLED_ALIKE):
        return spelled
    names = [atom.relation, *others[:_MOST_COMPARED]]
    try:
        vectors = models.word_vectors(encoder, [name.replace("_", " ") for name in names])
    except models.ModelUnavailable:
        return []
    scores = dict(zip(names[1:], vectors[1:] @ vectors[0], strict=True))
    close = (name for name in scores if scores[name] >= _MEANT_ALIKE.get(len(atom.args), 1))
    return sorted(close, key=lambda name: -scores[name])
