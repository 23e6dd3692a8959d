"""Gives a lesson that would be a note a second reading, in a strong model's words."""

from dataclasses import replace
from datetime import date
from functools import cached_property

from artifact_bank.artifacts import Artifact, Origin
from reasoner.english.periods import depends_on_the_day
from reasoner.english.readback import read_back
from reasoner.english.reader import Reader
from reasoner.graph.landing import Lander
from reasoner.logic.knowledge import Knowledge
from reasoner.models import ModelUnavailable
from reasoner.settings import Settings
from reasoner.soft.restating import Unsound, restated_lesson, restates
from reasoner.teaching.lessons import Lesson, read_paragraph


class Restater:
    """Serves one command, so that a model that is down is waited for once."""

    def __init__(self, settings: Settings, origin: Origin, today: date, lander: Lander) -> None:
        self._settings = settings
        self._origin = origin
        self._today = today
        self._lander = lander
        self._failure: ModelUnavailable | None = None

    def lessons(self, lesson: Lesson, knowledge: Knowledge) -> list[Lesson]:
        """What to store in the lesson's place. If anything goes wrong, that is the note itself."""
        text = lesson.drafts[0].text or ""
        if not lesson.is_note or text.endswith("?"):
            return [lesson]
        earlier = self._earlier(text, knowledge)
        if earlier and earlier.reading is None:
            return [lesson]
        if earlier and earlier.reading and not depends_on_the_day(text):
            # A model might word it otherwise this time, or be gone.
            return self._read(read_back(earlier.reading), text, knowledge) or [lesson]
        if not self._is_on:
            return [lesson]
        try:
            return self._read(self._restated(text, knowledge), text, knowledge) or [lesson]
        except Unsound as fault:
            why = f"The model's restatement {fault}."
        except ModelUnavailable as failure:
            self._failure = failure
            why = f"The model could not restate it. {failure}"
        return [replace(lesson, remark=f"{lesson.remark} {why}")]

    @cached_property
    def _is_on(self) -> bool:
        return restates(self._settings)

    def _earlier(self, text: str, knowledge: Knowledge) -> Artifact | None:
        said = knowledge.bank.with_text(text)
        owner = self._origin.owner
        return next((a for a in said if a.origin.owner == owner and not a.origin.path), None)

    def _restated(self, text: str, knowledge: Knowledge) -> str:
        if self._failure:
            raise self._failure
        return restated_lesson(text, self._reader(knowledge), self._settings)

    def _read(self, restated: str, original: str, knowledge: Knowledge) -> list[Lesson]:
        lessons = list(read_paragraph(restated, self._reader(knowledge), lander=self._lander))
        if any(lesson.is_note for lesson in lessons):
            return []
        # Several artifacts cannot share the teacher's words, or a forgotten one would live on.
        if len(lessons) == 1 and len(drafts := lessons[0].drafts) == 1:
            lessons = [replace(lessons[0], drafts=(replace(drafts[0], text=original),))]
        remark = f'The model restated "{original}" as "{restated}" Check that it says the same.'
        return [replace(lesson, remark=remark) for lesson in lessons]

    def _reader(self, knowledge: Knowledge) -> Reader:
        return Reader(knowledge, self._origin.author, self._today)
