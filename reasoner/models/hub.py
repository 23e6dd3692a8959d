"""Fetches a model's files, with a progress bar on the first download."""

import sys
from pathlib import Path

# No pickles and no code: a model's name may come from someone else's bank.
SAFE_FILES = ["*.json", "*.safetensors", "*.model", "*.txt", "*.jinja"]


def fetch(name: str, files: list[str] = SAFE_FILES) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    if not isinstance(
        try_to_load_from_cache(name, files[-1] if "*" not in files[-1] else "config.json"), str
    ):
        print(f"Downloading {name}. This happens once.", file=sys.stderr)
    return Path(snapshot_download(name, allow_patterns=files, ignore_patterns=["openvino/*"]))


def quiet_transformers() -> None:
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
