"""What people do with a ticket: answer it, decline it, dismiss it or hand it on."""

import re
from collections.abc import Sequence
from dataclasses import replace

from artifact_bank.artifacts import ArtifactKind, Draft
from artifact_bank.errors import ReasonerError
from artifact_bank.tasks import Example, Task
from artifact_bank.terms import fold
from artifact_bank.tickets import Assignment, Stage, Ticket
from reasoner.experts.desk import Desk
from reasoner.experts.queueing import asked_again, question_of, related, settle
from reasoner.experts.records import ballot
from reasoner.experts.staff import called
from reasoner.experts.votes import tally, weight
from reasoner.proving import listed
from reasoner.teaching.answers import same_values
from reasoner.teaching.approval import waits
from reasoner.teaching.changes import Change, entries
from reasoner.teaching.correcting import Remedy, correct, given_answers
from reasoner.teaching.teacher import Teacher

_BARELY = 0.51
_NO_ANSWER = re.compile(
    r"(?:(?:i )?(?:do not|don.?t) know|no idea|not sure|\?+)[.!]?", re.IGNORECASE
)


class Resolving:
    def __init__(self, teacher: Teacher, id: int, *stages: Stage) -> None:
        """The ticket must be open, or at one of `stages`."""
        self._teacher, self._tickets = teacher, teacher.knowledge.bank.tickets
        self._ticket = _found(teacher, id, stages)
        self._desk = Desk(teacher.knowledge, teacher.settings, teacher.today)
        self._name = fold(teacher.writer.author)
        teacher.writer.changed = True

    def resolve(self, answers: Sequence[str], because: Sequence[str]) -> Change:
        """An expert's answer is a vote. A lone one decides, and so does anyone's in a tie."""
        ticket, teacher = self._ticket, self._teacher
        question = question_of(ticket, teacher.today)
        if _NO_ANSWER.fullmatch(answers[0]) and not ticket.choices:
            raise ReasonerError(
                f'"{answers[0]}" is no answer. Hand it on with `decline {ticket.id}`.'
            )
        answers = _label(ticket, answers, because) or given_answers(
            answers, question, teacher.knowledge
        )
        is_panel = len(self._voters()) > 1
        is_expert, pending = (
            self._name in self._desk.routing.skills.experts,
            self._desk.pending(ticket.id),
        )
        if is_panel and pending and not is_expert:
            raise ReasonerError(
                f"Ticket {ticket.id} waits for the votes of {listed(pending)}, and "
                f"{teacher.writer.author} is no expert. Name one with --as."
            )
        self._reply(answers)
        if is_panel and is_expert:
            taught = teacher.teach(because, None) if because else Change()
            return taught + self._counted()
        return self._close(teacher.writer.author, answers, because)

    def decline(self) -> Change:
        pending = [part.expert for part in self._parts() if part.is_pending]
        if self._name not in pending:
            names = listed(self._desk.pending(self._ticket.id)) or "nobody"
            raise ReasonerError(
                f"Ticket {self._ticket.id} is with {names}, and not with "
                f"{self._teacher.writer.author}. Name the expert with --as, or use dismiss."
            )
        self._reply(())
        return self._counted()

    def dismiss(self) -> Change:
        revision = self._teacher.writer.revision
        self._tickets.update(self._ticket.id, stage=Stage.DISMISSED, closed_in=revision)
        remark = (
            f"Ticket {self._ticket.id} is dismissed, and its question will not be deferred again."
        )
        return Change(closed=(self._ticket.id,), remarks=(remark,))

    def assign(self, names: Sequence[str]) -> Change:
        routing, asked = self._desk.routing, self._voters()
        for name in dict.fromkeys(map(fold, names)):
            expert = called(name, self._teacher.knowledge.bank)
            if name in asked:
                continue
            if name not in routing.present or not routing.room(expert):
                raise ReasonerError(
                    f"{expert.name} is full or away today. `expert list` shows who has room."
                )
            self._desk.give(self._ticket.id, [name])
        self._tickets.update(self._ticket.id, stage=Stage.OPEN, closed_in=None)
        return self._waiting()

    def _parts(self) -> list[Assignment]:
        return self._tickets.assignments([self._ticket.id])

    def _voters(self) -> list[str]:
        """Those who have answered it or still may, and not those who declined."""
        return [part.expert for part in self._parts() if part.is_pending or part.answers]

    def _reply(self, answers: Sequence[str]) -> None:
        day = next((part.day for part in self._parts() if part.expert == self._name), None)
        when = self._teacher.writer.revision, self._teacher.today
        self._tickets.assign(Assignment(self._ticket.id, self._name, day, tuple(answers), *when))

    def _counted(self) -> Change:
        """It closes as soon as those who have yet to vote could not turn the result."""
        skills = self._desk.routing.skills
        chances = {n: max(s, _BARELY) for n, s in skills.on(self._ticket.text).items()}
        votes = {p.expert: p.answers for p in self._parts() if p.answers and p.expert in chances}
        totals = tally({name: ballot(answers) for name, answers in votes.items()}, chances)
        first, second, *_ = *sorted(totals.values(), reverse=True), 0.0, 0.0
        left = sum(weight(chances[fold(name)]) for name in self._desk.pending(self._ticket.id))
        if first - second <= left + 1e-6:
            self._desk.staff(self._ticket)
            tied = listed([*dict.fromkeys(listed(own) for own in votes.values())])
            return self._waiting() + Change(
                remarks=(f"The votes tie: {tied}.",) * bool(second and not left)
            )
        winner = max(votes, key=lambda name: (totals[ballot(votes[name])], chances[name]))
        return self._close(skills.experts[winner].name, votes[winner], ())

    def _waiting(self) -> Change:
        names, id = self._desk.pending(self._ticket.id), self._ticket.id
        nobody = f"Ticket {id} stays open, but no other expert can take it today."
        return Change(remarks=(f"Ticket {id} waits for {listed(names)}." if names else nobody,))

    def _close(self, author: str, answers: Sequence[str], because: Sequence[str]) -> Change:
        """The lesson is the word of whoever gave the answer, though another's vote closed it."""
        ticket, teacher, writer = self._ticket, self._teacher, self._teacher.writer
        is_right = same_values(ticket.guess, answers)
        grade = ticket.grade and replace(ticket.grade, right=is_right, drawn=True)
        question = question_of(ticket, teacher.today)
        voter, writer.author = writer.author, author
        remedy = Remedy(answers, because, grade=grade, states=True)
        change = (
            _exemplified(teacher, ticket.row, answers[0])
            if ticket.row
            else correct(teacher, question, remedy)
        )
        writer.author = voter
        lessons = tuple(entry.id for entry in change.added)
        self._tickets.update(
            ticket.id, stage=Stage.RESOLVED, closed_in=writer.revision, lessons=lessons, grade=grade
        )
        bank = teacher.knowledge.bank
        others = asked_again(
            [] if ticket.row else related(ticket, bank), teacher.ask, teacher.today
        )
        settled = settle(others, bank, writer.revision)
        remark = f"Ticket {ticket.id} is resolved."
        remark += f" That also settles {listed([*map(str, settled)])}." * bool(settled)
        return Change(closed=(ticket.id, *settled), remarks=(remark,)) + change


def _label(ticket: Ticket, answers: Sequence[str], because: Sequence[str]) -> list[str]:
    """A row's answer, as its task spells it."""
    if not ticket.row:
        return []
    labels = [label for label in ticket.choices if [fold(label)] == [*map(fold, answers)]]
    if because or not (labels or len(answers) == 1 > len(ticket.choices)):
        raise ReasonerError(
            f"Ticket {ticket.id} is a row of {ticket.row.task}. Give only one --answer, from "
            f"{listed(ticket.choices)}. Rules go to teach --task."
        )
    return labels or [*answers]


def _exemplified(teacher: Teacher, row: Example, label: str) -> Change:
    parts = (a.reading for a in teacher.knowledge.bank.artifacts(ArtifactKind.TASK))
    tasks = [task for task in parts if isinstance(task, Task) and fold(task.name) == fold(row.task)]
    example = replace(row, label=label, decided=True)
    ids = teacher.writer.add([Draft(example, tasks[-1].text(row) if tasks else row.said())])
    teacher.refresh()
    return Change(
        entries(filter(None, map(teacher.knowledge.bank.get, ids)), teacher.knowledge.things)
    )


def _found(teacher: Teacher, id: int, stages: Sequence[Stage]) -> Ticket:
    if waits(teacher):
        raise ReasonerError(
            f"{teacher.writer.author} has too little trust to handle tickets. Offer the answer "
            "with correct, for someone to approve."
        )
    if (ticket := teacher.knowledge.bank.tickets.get(id)) is None:
        raise ReasonerError(f"There is no ticket {id}. `queue` shows the open ones.")
    if ticket.stage not in (Stage.OPEN, *stages):
        raise ReasonerError(
            f"Ticket {id} is {ticket.stage} already. To change the answer to its question, use "
            "correct."
        )
    return ticket
