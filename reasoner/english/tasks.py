"""Words what a bank holds of a task."""

from artifact_bank.tasks import Clause, Disregard, Example, Task, TaskRule, Votes


def task_back(reading: Task | Example | Votes | TaskRule | Disregard) -> str:
    match reading:
        case Task():
            return _task(reading)
        case Example(label=label):
            return f"{reading.said()} is {label}." if label else f"{reading.said()} has no label."
        case Votes(task, expert, answers):
            return f"{expert} voted on {len(answers):,} rows of {task}."
        case TaskRule(task, options, label, exceptions):
            then = f"the label is {label}" if label else "a person must decide"
            then += f", unless {_condition(exceptions, ', or unless ')}" * bool(exceptions)
            said = _condition(options, ", or if ") or "no other rule applies"
            return f"In {task}, if {said}, then {then}."
        case Disregard(task, column, word):
            what = f"the column {column}" if column else f'the word "{word}"'
            return f"In {task}, {what} counts for no label."


def _condition(options: tuple[tuple[Clause, ...], ...], joint: str) -> str:
    return joint.join(" and ".join(clause.wording for clause in option) for option in options)


def _task(task: Task) -> str:
    used = ", ".join(f"{c.name} ({c.role})" for c in task.columns if c.name != task.group)
    said = [f"{task.name} decides {task.label} from {used}."]
    gap = f"The rates of error by {task.group} may differ by {task.gap:g}."
    said += [gap] * bool(task.group)
    said += (f"Taking {s.true} for {s.decided} costs {s.cost:g}." for s in task.stakes)
    explored = f"A share {task.explore:g} of the other rows is {task.accept} at random."
    return " ".join(said + [explored] * bool(task.explore))
