"""Words whole readings and queries, so that people can check what was understood."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from artifact_bank.form import (
    IS,
    WHEN,
    WHERE,
    Absent,
    Atom,
    Compare,
    Condition,
    Conditions,
    Correction,
    Declaration,
    Either,
    Fact,
    Link,
    Program,
    Query,
    Reading,
    Rule,
    Tally,
    atoms_in,
    substituted,
    terms_in,
    variables,
)
from artifact_bank.terms import Kind, Term, Var, plain
from reasoner.english import words
from reasoner.english.canonical import canonical
from reasoner.english.inflector import Phrase
from reasoner.english.wording import Speaker, sentence, style

Called = Callable[[Term], str]

_TALLIES = {
    "count": "number",
    "amount": "amount",
    "sum": "total",
    "mean": "average",
    "max": "highest",
    "min": "lowest",
}


def read_back(reading: Reading, called: Called = plain) -> str:
    speaker = Narrator(called)
    match reading:
        case Fact(atom, sole):
            return sentence(speaker.clause(atom, sole=sole))
        case Rule():
            return sentence(speaker.rule(canonical(reading)))
        case Declaration():
            return sentence(speaker.declaration(reading))
        case Link(word, meaning):
            inverse = word.args != meaning.args
            return sentence(
                f"{_relation(word)} {'is the inverse of' if inverse else 'means'} {_relation(meaning)}"
            )
        case Program(text):
            return text
        case Correction(question, answers):
            return f'The answer to "{question}" is {", ".join(answers) or "unknown"}.'


def ask_back(query: Query, called: Called = plain) -> str:
    return sentence(Narrator(called).query(canonical(query)), "?")


def _relation(atom: Atom) -> str:
    return (
        '"'
        + ("being " if atom.manner.startswith("be") else "")
        + atom.relation.replace("_", " ")
        + '"'
    )


class Narrator(Speaker):
    """Says one rule or query. It keeps the phrases that it has put in place of variables."""

    def condition(self, condition: Condition) -> str:
        match condition:
            case Atom():
                return self.clause(condition)
            case Compare():
                return self.comparison(condition)
            case Either(options):
                return "either " + " or ".join(map(self._grouped, options))
            case Absent(inner, complete):
                return f"it is not {'true' if complete else 'known'} that {self._grouped(inner)}"
            case Tally():
                return f"{self.term(condition.result)} is {self.tally(condition)}"

    def conditions(self, conditions: Conditions) -> str:
        said = [self.condition(condition) for condition in conditions]
        if len(said) > 1:
            said = [
                f"({text})" if isinstance(c, Either) else text
                for c, text in zip(conditions, said, strict=True)
            ]
        return " and ".join(said)

    def tally(self, tally: Tally) -> str:
        edge = tally.conditions[0]
        if tally.op == "amount" and tally.conditions == (edge,) and _is_role(edge, tally.over):
            assert isinstance(edge, Atom)
            return f"the number of {words.plural(edge.relation.replace('_', ' '))} of {self.term(edge.args[0])}"
        if tally.op == "count" and (things := self._things(tally.over, tally.conditions)):
            return f"the number of {things}"
        roles = [c for c in tally.conditions if _is_role(c, tally.over)]
        if (
            len(roles) == 1
            and isinstance(role := roles[0], Atom)
            and tally.per == role.args[:1]
            and tally.op != "count"
        ):
            if things := self._things(
                tally.per[0], tuple(c for c in tally.conditions if c is not role)
            ):
                return f"the {_TALLIES[tally.op]} {role.relation.replace('_', ' ')} of all {things}"
        per = " for each " + " and ".join(map(str, tally.per)) if tally.per else ""
        return f"the {_TALLIES[tally.op]} of {tally.over}{per} such that ({self.conditions(tally.conditions)})"

    def rule(self, rule: Rule) -> str:
        if short := self._short_rule(rule):
            return short
        body = self._inline(rule.body, variables(*rule.heads))
        adverb = "normally" * rule.default
        heads = [
            self.clause(head, adverb=adverb if len(rule.heads) == 1 else "") for head in rule.heads
        ]
        then = heads[0] if len(heads) == 1 else _spaced(adverb, "either " + " or ".join(heads))
        exceptions = [c for c in body if isinstance(c, Absent) and not c.complete]
        main = tuple(c for c in body if c not in exceptions)
        if not main and variables(*rule.heads):
            return (
                f"for every {' and '.join(map(str, variables(*rule.heads)))}, {then}"
                + self._unless(exceptions)
            )
        return (f"if {self.conditions(main)}, then {then}" if main else then) + self._unless(
            exceptions
        )

    def declaration(self, declaration: Declaration) -> str:
        atom = declaration.atom
        if declaration.quality == "single":
            if style(atom) != "of":
                return f"{_relation(atom)} has one value"
            owner = (
                f"every {Kind(tuple(a.relation for a in declaration.scope))}"
                if declaration.scope
                else "everything"
            )
            return f"{owner} has at most one {atom.relation.replace('_', ' ')}"
        free = variables(atom)
        if len(free) != 1:
            return f"{_relation(atom)} is complete"
        if _is_role(atom, free[0]):
            return f"the list of {self.term(atom.args[0])}'s {words.plural(atom.relation.replace('_', ' '))} is complete"
        things = (
            self._things(free[0], (atom,))
            or f"things that {self.clause(atom).removesuffix(f' {free[0]}')}"
        )
        return f"the list of {things} is complete"

    def query(self, query: Query) -> str:
        if query.find:
            said = self._wh(query.find, query.given + query.claim)
            return query.manner + said[4:] if query.manner and said.startswith("what ") else said
        match query.claim:
            case (Absent((*members, Absent(said)), complete=True),) if members:
                return f"is it true in every known case that if {self.conditions(tuple(members))}, then {self.conditions(said)}"
        if query.suppose or query.strictly:
            return self._supposing(query)
        given = self._inline(query.given, [], query.claim)
        lone = [
            var for var, uses in Counter(terms_in(query.given + query.claim)).items() if uses == 1
        ]
        self.phrases |= {var: lambda: "something" for var in lone if isinstance(var, Var)}
        start = f"given that {self.conditions(given)}, " if given else ""
        return f"{start}is it true that {self.conditions(query.claim)}"

    def _supposing(self, query: Query) -> str:
        atoms = (*query.suppose, *atoms_in(query.given + query.claim))
        subjects = dict.fromkeys(a.args[0] for a in atoms if isinstance(a.args[0], Kind))
        kinds = [
            *subjects,
            *(
                t
                for a in query.suppose
                for t in a.terms
                if isinstance(t, Kind) and t.classes[-1] == "thing"
            ),
        ]
        letters: dict[Term, Term] = {
            kind: Var(f"K{number}") for number, kind in enumerate(dict.fromkeys(kinds), 1)
        }
        classes = [
            Atom(name, (kind,), manner="a" if name == kind.classes[-1] else "be")
            for kind in letters
            if isinstance(kind, Kind)
            for name in kind.classes
            if name not in ("thing", "other")
        ]
        premises, claim = (
            substituted(c, lambda t: letters.get(t, t))
            for c in ((*classes, *query.suppose), query.given + query.claim)
        )
        always = "always " * query.strictly
        return (
            f"is it {always}true that "
            + (f"if {self.conditions(premises)}, then " if premises else "")
            + self.conditions(claim)
        )

    def _wh(self, find: Var, claim: Conditions) -> str:
        claim = self._inline(claim, [find])
        match claim:
            case (Tally(op="count", over=over, conditions=inner, per=()),):
                inner = self._inline(inner, [over])
                things = self._things(over, inner, "")
                return (
                    f"how many {things}" + " are there" * (len(inner) == 1)
                    if things
                    else f"for how many {over} is it true that {self.conditions(inner)}"
                )
            case (Tally() as tally,):
                return f"what is {self.tally(tally)}"
            case (Atom() as atom,) if _is_role(atom, find):
                return f"what is {self.role(atom)}"
            case (Atom(relation, (thing, wanted), manner="measure"),) if wanted == find:
                return f"how {relation} is {self.term(thing)}"
            case (Atom(relation, (thing, wanted)),) if relation == IS and wanted == find:
                return f"what is {self.term(thing)}"
            case (Atom() as atom,) if (
                atom.terms.count(find) == 1
                and style(atom) in ("do", "be", "a")
                and len(atom.args) < 3
            ):
                return (
                    f"what {self.predicate(atom)}"
                    if atom.args[0] == find
                    else self._inverted(atom, find)
                )
        if len(claim) > 1 and (things := self._things(find, claim, "")):
            return f"which {things}"
        return f"for which {find} is it true that {self.conditions(claim)}"

    def _inverted(self, atom: Atom, find: Var) -> str:
        """ "What does Checkout depend on" is the denial's own order, without its "not"."""
        verb, *rest = (
            self.predicate(Atom(atom.relation, atom.args, True, atom.qualifiers, atom.manner))
            .replace("cannot", "can not")
            .replace("need not", "must not")
            .split(" ")
        )
        said = " ".join(rest[1:])
        for mark, word in (
            (f"at time {find}", WHEN),
            (f"at place {find}", WHERE),
            (str(find), "what"),
        ):
            if said.endswith(mark) and not (atom.negated and verb == "must"):
                return _spaced(
                    word,
                    verb,
                    self.term(atom.args[0]),
                    "not" * atom.negated,
                    said.removesuffix(mark).strip(),
                )
        return f"for which {find} is it true that {self.clause(atom)}"

    def _things(self, var: Var, conditions: Conditions, that: str = "that") -> str | None:
        """ "Services that are public", if each condition says something plain of the variable."""
        atoms = [c for c in conditions if isinstance(c, Atom) and _is_plain(c, var)]
        if len(atoms) < len(conditions) or not atoms:
            return None
        nouns = [
            a
            for a in atoms
            if len(a.terms) == 1
            and style(a) == "a"
            and not a.negated
            and not Phrase.of(a.relation, 1).modal
        ]
        if not nouns and not that:
            return None
        noun = words.plural(nouns[0].relation.replace("_", " ")) if nouns else "things"
        said = " and ".join(self.predicate(a, plural=True) for a in atoms if a not in nouns[:1])
        return _spaced(noun, that, said) if said else noun

    def _short_rule(self, rule: Rule) -> str | None:
        """ "Every ointment is a medicine" and "Penguins normally cannot fly"."""
        match rule:
            case Rule((head,), (Atom(args=(Var() as var,)) as condition,)) if _is_plain(head, var):
                noun = condition.relation.replace("_", " ")
                if (
                    self._things(var, rule.body) == words.plural(noun)
                    and words.lemma(words.plural(noun).split()[-1], "NNS")
                    == noun.split()[-1]
                    != "person"
                ):
                    if rule.default:
                        return f"{words.plural(noun).capitalize()} {self.predicate(head, plural=True, adverb='normally')}"
                    positive = Atom(head.relation, head.args, False, head.qualifiers, head.manner)
                    return f"{'no' if head.negated else 'every'} {noun} {self.predicate(positive)}"
        return None

    def _inline(self, body: Conditions, kept: list[Var], users: Conditions = ()) -> Conditions:
        """Says "the amount of X is more than 5" rather than naming the amount first."""
        uses = Counter(terms_in(body + users))
        plain_uses = set(terms_in(c for c in body + users if isinstance(c, Atom | Compare)))
        nested_uses = set(terms_in(c for c in body + users if isinstance(c, Either | Absent)))
        left = []
        measures = (atom for atom in atoms_in(body + users) if style(atom) == "measure")
        plain_uses.difference_update(atom.args[-1] for atom in measures)
        for condition in body:
            var = (
                condition.result
                if isinstance(condition, Tally)
                else condition.args[-1]
                if isinstance(condition, Atom) and condition.args
                else None
            )
            fits = (
                isinstance(var, Var)
                and uses[var] == 2
                and var not in kept
                and var in plain_uses - nested_uses
                and var not in self.phrases
            )
            fits = (
                fits
                and not any(
                    c is not condition and (_is_role(c, var) or getattr(c, "result", None) == var)
                    for c in body + users
                )
                and not _is_within_tally(var, body + users)
            )
            if fits and isinstance(condition, Tally):
                self.phrases[condition.result] = partial(self.tally, condition)
            elif (
                fits
                and isinstance(condition, Atom)
                and _is_role(condition, var)
                and not _reaches(condition.args[0], var, body)
            ):
                self.phrases[condition.args[1]] = partial(self.role, condition)
            else:
                left.append(condition)
        return tuple(left)

    def _grouped(self, conditions: Conditions) -> str:
        said = self.conditions(conditions)
        return (
            said
            if len(conditions) == 1 and isinstance(conditions[0], Atom | Compare)
            else f"({said})"
        )

    def _unless(self, exceptions: list[Absent]) -> str:
        return (
            ", unless "
            + " or ".join(
                self._grouped(e.conditions) if exceptions[1:] else self.conditions(e.conditions)
                for e in exceptions
            )
            if exceptions
            else ""
        )


def _is_role(condition: Condition, value: object) -> bool:
    if (
        not isinstance(condition, Atom)
        or condition.negated
        or condition.qualifiers
        or len(condition.args) != 2
    ):
        return False
    return (
        condition.args[1] == value != condition.args[0]
        and style(condition) == "of"
        and condition.relation != IS
        and not Phrase.of(condition.relation, 2).modal
    )


def _is_plain(atom: Atom, subject: Var) -> bool:
    return (
        atom.args[:1] == (subject,)
        and len(atom.args) < 3
        and style(atom) != "of"
        and not any(isinstance(t, Var) for t in atom.terms[1:])
    )


def _is_within_tally(var: object, body: Conditions) -> bool:
    return any(isinstance(c, Tally) and var in variables(*c.conditions) for c in body)


def _reaches(owner: Term, var: object, body: Conditions) -> bool:
    """Whether an owner is itself, through other roles, a value of the variable."""
    seen = [owner]
    for term in seen:
        seen += [
            c.args[0]
            for c in body
            if isinstance(c, Atom) and _is_role(c, term) and c.args[0] not in seen
        ]
    return var in seen


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))
