"""Finds a model's files, and downloads them only if they are not on disk."""

import os
import subprocess
import sys
from pathlib import Path

from reasoner.models.vetting import vet

# No pickles and no code: a model's name may come from someone else's bank.
SAFE_FILES = ["*.json", "*.safetensors", "*.model", "*.txt", "*.jinja"]
_OTHER_FORMATS = ["openvino/*", "original/*", "consolidated*"]
_ESSENTIAL_FILES = ["config*.json", "**/*.safetensors", "**/tokenizer*.json"]


def fetch(name: str, files: list[str] = SAFE_FILES) -> Path:
    """A folder with the files. One whose weights are wanted is checked to ask for no code."""
    if (folder := on_disk(name, files)) is None:
        print(f"Downloading {name}. This happens once.", file=sys.stderr)
        folder = _snapshot(name, files, download=True)
    if any(pattern.endswith(".safetensors") for pattern in files):
        vet(folder)
    return folder


def on_disk(name: str, files: list[str] = SAFE_FILES) -> Path | None:
    if Path(name).is_dir():
        return Path(name)
    try:
        folder = _snapshot(name, files, download=False)
    except FileNotFoundError:
        return None
    # The hub's client knows that files are missing only if it has listed the repository before.
    needed = _ESSENTIAL_FILES if files == SAFE_FILES else files
    return folder if all(any(folder.glob(pattern)) for pattern in needed) else None


def _snapshot(name: str, files: list[str], *, download: bool) -> Path:
    from huggingface_hub import snapshot_download

    return Path(
        snapshot_download(
            name,
            allow_patterns=files,
            ignore_patterns=_OTHER_FORMATS,
            local_files_only=not download,
        )
    )


def convert(module: str, name: str, source: Path, folder: Path) -> None:
    """Runs a module's converter in a process of its own, so that torch does not stay in memory."""
    print(f"Converting {name} to int8. This happens once.", file=sys.stderr)
    command = [sys.executable, "-P", "-m", module, str(source), str(folder)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ValueError(
            (done.stderr.strip() or "converting it ran out of memory").splitlines()[-1]
        )


def quiet_transformers() -> None:
    """Keeps transformers from printing, from offering to run a model's code, and from fetching
    kernels, which are code too.
    """
    os.environ["USE_HUB_KERNELS"] = "NO"
    from transformers import dynamic_module_utils
    from transformers.utils import logging

    dynamic_module_utils.TIME_OUT_REMOTE_CODE = 0
    logging.set_verbosity_error()
    logging.disable_progress_bar()
