"""Finds a GPU. Importing torch takes seconds, so it is asked only if the machine shows one."""

from __future__ import annotations

import platform
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import torch

# NVIDIA's, AMD's, and any under WSL.
_DEVICE_FILES = ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg")


@cache
def accelerator() -> torch.device | None:
    if not _may_have_one():
        return None
    import torch

    return torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None


def dtype_on(device: torch.device | None) -> torch.dtype:
    """Never float16, which overflows in models trained in bfloat16, as T5 and Gemma are."""
    import torch

    is_native = (
        device is not None
        and device.type in ("cuda", "xpu")
        and torch.get_device_module(device).is_bf16_supported(including_emulation=False)
    )
    return torch.bfloat16 if is_native else torch.float32


def _may_have_one() -> bool:
    if sys.platform == "darwin":
        return platform.machine() == "arm64"
    build = version("torch").partition("+")[2]
    if sys.platform == "linux" and build != "xpu":
        return build != "cpu" and any(Path(file).exists() for file in _DEVICE_FILES)
    return build not in ("", "cpu")
