"""A shell that keeps the models warm."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence

import typer

from reasoner.commands.options import AuthorOption, BankOption, JsonOption, opened, print_json
from reasoner.commands.session import Session
from reasoner.english.mentions import is_question
from reasoner.outcomes import Basis

_TAKE_TEXT = ("ask", "explain", "teach")
_PROMPT = "> "
_NOT_IN_CHAT = ("chat", "demo")
_WRONG = re.compile(
    r"(?:that(?:'s| is) )?(?:no|wrong|incorrect|not right)\b(?:[,:.!;]\s*(.*))?", re.IGNORECASE
)
_RIGHT = re.compile(r"(?:yes,? )?(?:that(?:'s| is) )?(?:right|correct)[.!]*|confirm", re.IGNORECASE)
_CANCELS = ("cancel", "skip", "neither", "never mind", "nevermind", "leave it", "i don't know")
_IT_IS = re.compile(r"^(?:it(?:'s| is| should be)|the answer is) ", re.IGNORECASE)
_WELCOME = """Type a question to ask it, or a statement to teach it.
After an answer, "why" explains it, "right" confirms it, and "wrong" starts a correction.
"help" shows this again, and "quit" or Ctrl-D leaves.
These commands work too, with their usual options: {}."""


def chat(
    context: typer.Context,
    author: AuthorOption = None,
    bank: BankOption = None,
    json: JsonOption = False,
) -> None:
    """Teach and ask in a shell, with the models kept warm.

    Example: reasoner chat --bank team.bank
    """
    with opened(context, bank, author, creates=True) as reasoner:
        session = Session(context, reasoner, as_json=json)
        _Chat(session, _reader()).run()
    if json:
        print_json(session.documents)


class _Chat:
    def __init__(self, session: Session, read: Callable[[str], str | None]) -> None:
        self._session, self._read = session, read
        self._commands = [name for name in session.commands if name not in _NOT_IN_CHAT]
        self._asked: list[str] = []
        """The arguments of the last question."""

    def run(self) -> None:
        if sys.stdin.isatty():
            self._help()
        while (line := self._read(_PROMPT)) is not None:
            word = line.lower().strip("/?!.")
            if word in ("quit", "exit"):
                return
            wrong, is_right = _WRONG.fullmatch(line), _RIGHT.fullmatch(line)
            if wrong and word.startswith("no,") and _is_lesson(wrong[1]):
                wrong = None
            if word == "help" or ((word == "why" or wrong or is_right) and not self._asked):
                self._help()
            elif word == "why":
                self._session.run(["explain", *self._asked])
            elif wrong or is_right:
                self._judge(wrong)
            elif line:
                self._take(line)

    def _take(self, line: str) -> None:
        if arguments := _arguments(line, self._commands):
            self._asked = arguments[1:] if arguments[0] in ("ask", "explain") else self._asked
            self._session.run(arguments)

    def _help(self) -> None:
        _say(_WELCOME.format(", ".join(self._commands)))

    def _judge(self, wrong: re.Match[str] | None) -> None:
        given = self._session.parameters("explain", self._asked)
        if given is None or any(given[name] for name in ("assume", "without", "logic")):
            _say("Only a plain question can be corrected or confirmed. Ask it without what-ifs.")
            return
        choices = [f"--choice={choice}" for choice in given["choice"] or ()]
        question, day = [*choices, "--", given["question"]], given["on"]
        if not wrong:
            self._session.run(["confirm", *[f"--on={day}"[:15]] * bool(day), *question])
        elif day:
            _say('To change what holds on a day, teach it with a period: "From DATE, ...".')
        elif said := self._reply("What is the right answer? Put ; between several. ", wrong[1]):
            if is_question(said):
                self._take(said)
            elif _is_lesson(said):
                self._session.run(["correct", f"--because={said}", *question])
            else:
                values = _IT_IS.sub("", said).rstrip(".").split(";")
                self._correct([f"--answer={value}" for value in values if value.strip()], question)

    def _reply(self, prompt: str, given: str | None = None) -> str | None:
        said = given or self._read(prompt)
        return None if not said or said.lower().strip(".!") in _CANCELS else said

    def _correct(self, answers: list[str], question: list[str]) -> None:
        change = self._session.run(["correct", *answers, *question])
        if not change or not change.diagnosis or change.outcome is None:
            return
        if not change.diagnosis.repairs and change.outcome.basis is not Basis.CORRECTION:
            return
        offer = "Type a repair's number, or" if change.diagnosis.repairs else "Type"
        prompt = f"{offer} what the bank should know or the question means. Enter leaves it. "
        if (reply := self._reply(prompt)) and reply.lower().strip(".!") not in ("no", "none"):
            option = "repair" if reply.isdigit() else "reading" if is_question(reply) else "because"
            self._session.run(["correct", *answers, f"--{option}={reply}", *question])


def _is_lesson(said: str) -> bool:
    return said.endswith(".") and said.count(" ") > 1 and not _IT_IS.match(said)


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def _arguments(line: str, commands: Sequence[str]) -> list[str]:
    command, _, rest = line.removeprefix("/").partition(" ")
    if command not in commands:
        return ["ask" if is_question(line) else "teach", "--", line]
    if command in _TAKE_TEXT and rest and not re.match(r"[\"'-]", rest):
        text, *options = re.split(r"\s+(?=--\w)", rest, maxsplit=1)
        rest = " ".join([shlex.quote(text), *options])
    try:
        return [command, *shlex.split(rest)]
    except ValueError:
        _say("Error: a quote is not closed. Close it, or put the whole text in double quotes.")
        return []


def _piped(prompt: str) -> str | None:
    if prompt != _PROMPT:
        _say(prompt)
    return next(map(str.strip, sys.stdin), None)


def _reader() -> Callable[[str], str | None]:
    """Gives a function that prompts for a line, and returns None at the end of the input."""
    if not sys.stdin.isatty():
        return _piped
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    # The history stays in memory, since a file would keep what the bank has forgotten.
    session: PromptSession[str] = PromptSession(output=create_output(sys.stderr))

    def read(prompt: str) -> str | None:
        try:
            return session.prompt(prompt).strip()
        except KeyboardInterrupt:
            return ""
        except EOFError:
            return None

    return read
