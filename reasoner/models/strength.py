"""Tells from a model's files, without loading it, whether it is strong."""

import json
import math
from pathlib import Path

from safetensors import safe_open

_STRONG_PARAMETERS = 3_000_000_000


def is_large_chat_model(folder: Path) -> bool:
    return _chats(folder) and parameters(folder) >= _STRONG_PARAMETERS


def parameters(folder: Path) -> int:
    shapes: dict[str, list[int]] = {}
    for file in folder.glob("model*.safetensors"):
        with safe_open(file, "numpy") as weights:
            names = weights.keys()
            shapes |= {name: weights.get_slice(name).get_shape() for name in names}
    return sum(math.prod(shape) for shape in shapes.values())


def _chats(folder: Path) -> bool:
    file = folder / "tokenizer_config.json"
    return any(folder.glob("chat_template.*")) or (
        file.exists() and bool(json.loads(file.read_bytes()).get("chat_template"))
    )
