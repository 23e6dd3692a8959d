import json
import struct

import pytest


@pytest.fixture(scope="session")
def chat_model():
    return "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def sized_model(tmp_path):
    """A folder whose weights are a hole in a sparse file."""

    def make(parameters, chats):
        tensor = {"dtype": "I8", "shape": [parameters], "data_offsets": [0, parameters]}
        header = json.dumps({"weight": tensor}).encode()
        with (tmp_path / "model.safetensors").open("wb") as file:
            file.write(struct.pack("<Q", len(header)) + header)
            file.truncate(file.tell() + parameters)
        (tmp_path / "tokenizer_config.json").write_text(json.dumps({"chat_template": "x" * chats}))
        return str(tmp_path)

    return make
