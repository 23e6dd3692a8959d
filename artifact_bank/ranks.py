"""How far each source and person is trusted."""

from collections.abc import Iterable
from dataclasses import replace

from artifact_bank.artifacts import ENGINE, FILE_TRUST, MODEL_TRUST, PERSON_TRUST, Origin
from artifact_bank.readings import Trust
from artifact_bank.terms import fold


class Ranks:
    """Sources and people share one list of names, which match apart from case and accents."""

    def __init__(self, trusts: Iterable[Trust]) -> None:
        self._levels = {fold(trust.name): trust.level for trust in trusts}

    def __bool__(self) -> bool:
        """Whether any rank was set."""
        return bool(self._levels)

    def level(self, name: str) -> int | None:
        """The rank that was set for a name."""
        return self._levels.get(fold(name))

    def person(self, name: str) -> int:
        return self._levels.get(fold(name), PERSON_TRUST)

    def of(self, origin: Origin) -> Origin:
        """With its source's rank if one was set, or else that of a file or of its author."""
        if origin.path:
            usual = FILE_TRUST
        elif origin.source == ENGINE:
            usual = MODEL_TRUST
        else:
            usual = self.person(origin.author)
        level = self.level(origin.source) if origin.source else None
        return replace(origin, trust=usual if level is None else level)
