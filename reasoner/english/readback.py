"""Words the reading of a lesson, so that its teacher can check what was understood."""

from dataclasses import replace

from artifact_bank.form import (
    Absent,
    Atom,
    Constraint,
    Declaration,
    Fact,
    Link,
    Merger,
    Period,
    Program,
    Query,
    Rule,
    variables,
)
from artifact_bank.readings import (
    Confirmation,
    Correction,
    Expert,
    Reading,
    Rejection,
    Shape,
    Trust,
)
from artifact_bank.tasks import Disregard, Example, Task, TaskRule, Votes
from artifact_bank.terms import Kind, Var, plain
from artifact_bank.track import Calibration
from reasoner.english import words
from reasoner.english.askback import ask_back
from reasoner.english.canonical import canonical
from reasoner.english.narrator import Narrator, is_plain, is_role
from reasoner.english.tasks import task_back
from reasoner.english.wording import Called, joined, sentence, spaced, style


def read_back(reading: Reading, called: Called = plain) -> str:
    narrator = Narrator(called)
    match reading:
        case Fact(atom, sole):
            return sentence(during(reading.period, narrator.clause(atom, sole=sole)))
        case Rule():
            said = _short_rule(narrator, reading) or _rule(narrator, canonical(reading))
            return sentence(during(reading.period, said))
        case Merger(name, into):
            return f"{name} is another name for {into}."
        case Trust(name, level):
            return f"{name} has a trust of {level}."
        case Confirmation(question, answers, wrong=wrong, on=on):
            values = ", ".join(answers) if answers or not wrong else f"not {', '.join(wrong)}"
            return (
                f'The answer to "{question}"{f" on {on}" * bool(on)} should be {values or "none"}.'
            )
        case Declaration(quality):
            return sentence(
                _single(reading) if quality == "single" else _complete(narrator, reading.atom)
            )
        case Link(word, meaning):
            verb = "means" if word.args == meaning.args else "is the inverse of"
            return sentence(f"{_quoted(word)} {verb} {_quoted(meaning)}")
        case Program(text):
            return text
        case Correction(question, answers, shape=Shape(reading=Query() as query, binds=True)):
            return f'"{question}" means "{ask_back(query, called)}"'
        case Correction(question, answers):
            return f'The answer to "{question}" is {", ".join(answers)}.'
        case Constraint(conditions, consequence, weight):
            from reasoner.english.traits import worded

            body = " and ".join(map(worded, conditions))
            return f"If something {body}, then it {worded(consequence)} (weight {plain(weight)})."
        case Rejection(belief):
            return f'The model is wrong to believe "{belief}"'
        case Task() | Example() | Votes() | TaskRule() | Disregard():
            return task_back(reading)
        case Expert():
            return _expert(reading)
        case Calibration(grades, guarantee=guarantee):
            risk = f", for a risk of at most {guarantee.risk:g}" if guarantee else ""
            return f"The gate is calibrated on {sum(g.count for g in grades):,} questions{risk}."


def _expert(expert: Expert) -> str:
    said = [f"{expert.name} is an expert on {'; '.join(expert.topics) or 'anything'}"]
    said += [f"with a capacity of {expert.capacity} a day"] * (expert.capacity is not None)
    said += [f"at a cost of {expert.cost:g}"] * bool(expert.cost)
    said += [joined("away", _ends(expert.away))] if expert.away else []
    return ", ".join(said) + "."


def during(period: Period | None, clause: str) -> str:
    return clause if period is None else f"{_ends(period)}, {clause}"


def _ends(period: Period) -> str:
    ends = ("from", period.first), ("until", period.last)
    return " ".join(f"{word} {day}" for word, day in ends if day)


def _short_rule(narrator: Narrator, rule: Rule) -> str | None:
    """Gives "Every ointment is a medicine" or "Penguins normally cannot fly", where it can."""
    match rule:
        case Rule((head,), (Atom(noun, (Var() as var,)),)) if is_plain(head, var):
            nouns, last = words.plural(spaced(noun)), noun.rpartition("_")[2]
            reads_back = words.lemma(nouns.split()[-1], "NNS") == last != "person"
            if narrator.things(var, rule.body) != nouns or not reads_back:
                return None
            if rule.default:
                return joined(
                    nouns if rule.period else nouns.capitalize(),
                    narrator.predicate(head, plural=True, adverb="normally"),
                )
            said = narrator.predicate(replace(head, negated=False))
            return joined("no" if head.negated else "every", spaced(noun), said)
    return None


def _rule(narrator: Narrator, rule: Rule) -> str:
    body, adverb = narrator.inline(rule.body, variables(*rule.heads)), "normally" * rule.default
    then = narrator.clause(rule.heads[0], adverb=adverb)
    if rule.heads[1:]:
        then = joined(adverb, "either", " or ".join(map(narrator.clause, rule.heads)))
    exceptions = [c for c in body if isinstance(c, Absent) and not c.complete]
    if main := tuple(c for c in body if c not in exceptions):
        then = f"if {narrator.conditions(main)}, then {then}"
    elif everything := variables(*rule.heads):
        then = f"for every {' and '.join(map(str, everything))}, {then}"
    say = narrator.grouped if exceptions[1:] else narrator.conditions
    unless = " or ".join(say(exception.conditions) for exception in exceptions)
    return f"{then}, unless {unless}" if unless else then


def _single(declaration: Declaration) -> str:
    if style(declaration.atom) != "of":
        return f"{_quoted(declaration.atom)} has one value"
    classes = tuple(atom.relation for atom in declaration.scope)
    owner = f"every {Kind(classes)}" if classes else "everything"
    return f"{owner} has at most one {spaced(declaration.atom.relation)}"


def _complete(narrator: Narrator, atom: Atom) -> str:
    if len(free := variables(atom)) != 1:
        return f"{_quoted(atom)} is complete"
    if is_role(atom, free[0]):
        things = f"{narrator.term(atom.args[0])}'s {words.plural(spaced(atom.relation))}"
    else:
        gapped = narrator.clause(atom).removesuffix(f" {free[0]}")
        things = narrator.things(free[0], (atom,)) or f"things that {gapped}"
    return f"the list of {things} is complete"


def _quoted(atom: Atom) -> str:
    said = joined("being" * atom.manner.startswith("be"), spaced(atom.relation))
    return f'"{said}"'
