"""Warns when a rule's condition matches nothing in the bank, but something close does."""

from difflib import get_close_matches

from artifact_bank.form import Reading, Rule, atoms_in, pattern
from artifact_bank.vocabulary import Role
from reasoner import models
from reasoner.logic.knowledge import STATING, Knowledge

_SPELLED_ALIKE = 0.82
_MEANT_ALIKE = 0.42
_MOST_COMPARED = 300


def near_misses(reading: Reading, knowledge: Knowledge, encoder: str) -> list[str]:
    if not isinstance(reading, Rule):
        return []
    used = {atom.relation for atom in atoms_in(reading.heads + reading.body)}
    remarks = []
    for atom in dict.fromkeys(pattern(a.relation, len(a.args)) for a in atoms_in(reading.body)):
        if knowledge.wordings.plays(atom, *STATING, Role.MEMBER) or knowledge.wordings.plays(atom.opposite(), *STATING):
            continue
        usages = sorted(knowledge.wordings.usages("", True), key=lambda usage: -usage.uses)
        stated = (u.relation for u in usages if u.role in STATING and u.arity == len(atom.args) and u.relation not in used)
        word = atom.relation.replace("_", " ")
        if close := _closest(word, [name.replace("_", " ") for name in dict.fromkeys(stated)], encoder):
            remarks.append(
                f'Nothing in the bank has "{word}", but it has "{close}". '
                f"If they are the same, teach \"'{word}' means '{close}'.\""
            )
    return remarks


def _closest(word: str, others: list[str], encoder: str) -> str | None:
    if not others:
        return None
    if spelled := get_close_matches(word, others, 1, _SPELLED_ALIKE):
        return spelled[0]
    try:
        vectors = models.word_vectors(encoder, [word, *others[:_MOST_COMPARED]])
    except models.ModelUnavailable:
        return None
    scores = vectors[1:] @ vectors[0]
    return others[int(scores.argmax())] if scores.max() >= _MEANT_ALIKE else None
