"""Edits an artifact, and makes two names one thing or parts them."""

from dataclasses import replace

from artifact_bank.artifacts import TOLD, Artifact, Notation
from artifact_bank.errors import ReasonerError
from artifact_bank.form import Merger
from reasoner.english.programs import read_program
from reasoner.graph.namesakes import ambiguity, did_you_mean
from reasoner.logic.knowledge import Knowledge
from reasoner.teaching.changes import Change
from reasoner.teaching.teacher import Teacher


def edit(teacher: Teacher, old: Artifact, text: str) -> Change:
    """The new text gets new ids, so that an old citation never points at other words."""
    if old.kind not in TOLD:
        raise ReasonerError(
            f"#{old.id} is a {old.kind}, which cannot be edited. Forget it, or give it anew."
        )
    if text == old.text:
        return Change()
    origin, change = old.origin, teacher.forget([old])
    source = None if origin.path else origin.source
    if old.notation is Notation.CLINGO:
        if not (drafts := read_program(text, "The new text", teacher.budget())):
            raise ReasonerError(
                f"The new text has no clingo fact or rule. To remove #{old.id}, forget it."
            )
        new = teacher.teach_logic(drafts, source, replaces=False)
    else:
        new = teacher.teach([text], source)
    teacher.writer.succeed(old.id, (entry.id for entry in new.added))
    remark = f"{origin.source} still has the old text, and loading it again brings that back."
    return replace(change + new, remarks=(remark,) * bool(origin.path))


def merge(teacher: Teacher, name: str, into: str) -> Change:
    first, second = (the_thing(each, teacher.knowledge) for each in (name, into))
    if first == second:
        return Change(remarks=(f'"{name}" and "{into}" are one thing already.',))
    return teacher.state([Merger(first, second)])


def part(teacher: Teacher, name: str) -> Change:
    """Takes one name out of the thing that it was merged with."""
    things = teacher.knowledge.things
    the_thing(name, teacher.knowledge)
    if not (joins := things.own_joins(name)):
        raise ReasonerError(
            f'"{name}" was not merged with another name. `list --kind link` shows the mergers.'
        )
    return teacher.forget(joins)


def the_thing(name: str, knowledge: Knowledge) -> str:
    things = knowledge.things.meanings(name)
    if not things:
        advice = did_you_mean([name], knowledge) or f'The bank has no "{name}".'
        raise ReasonerError(f"{advice} `list --search` looks for parts of names.")
    if things[1:]:
        options = " or ".join(ambiguity(name, knowledge).options)
        raise ReasonerError(f'Which "{name}" is meant: {options}? Give its key instead.')
    return things[0]
