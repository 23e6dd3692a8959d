"""The process that parses and runs users' own clingo. It ends itself if its parent cannot."""

import math
import resource
import signal
import sys
from contextlib import suppress

from artifact_bank import codec
from reasoner.logic import answer_sets, clingo_reader


def main(seconds: float, megabytes: int) -> None:
    signal.alarm(math.ceil(seconds) + 1)
    with suppress(ValueError):  # macOS does not let a process cap its memory.
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
    task, *arguments = codec.loads(sys.stdin.buffer.read().decode())
    try:
        result = clingo_reader.read(*arguments) if task == "read" else answer_sets.solve(*arguments)
        reply = ("done", result)
    except clingo_reader.Refused as refusal:
        reply = ("refused", str(refusal))  # type: ignore[assignment]
    sys.stdout.buffer.write(codec.dumps(reply).encode())


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
