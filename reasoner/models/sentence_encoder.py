"""Any encoder but the default, through sentence-transformers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reasoner.models.devices import accelerator
from reasoner.models.hub import fetch, quiet_transformers


class SentenceEncoder:
    def __init__(self, name: str) -> None:
        folder = fetch(name)
        quiet_transformers()
        from sentence_transformers import SentenceTransformer

        self._model = SentenceTransformer(
            str(folder),
            device=str(accelerator() or "cpu"),
            trust_remote_code=False,
            local_files_only=True,
            # Vectors are kept in the bank, so they must not depend on the device.
            model_kwargs={"use_safetensors": True, "dtype": "float32"},
        )

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return np.asarray(
            self._model.encode(list(texts), normalize_embeddings=True), dtype=np.float32
        )
