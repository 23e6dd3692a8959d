"""Refuses a model whose files would have a library import, download or unpickle code.

`trust_remote_code=False` covers only the classes that a model brings along.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

_PLAIN_PARTS = "Transformer|Pooling|Normalize|Dense|LayerNorm|StaticEmbedding"
_MODULES = rf"sentence_transformers(\.[a-z_]+)*\.({_PLAIN_PARTS})"
_ACTIVATIONS = r"\w+|torch\.nn\.modules\.(activation|linear)\.\w+"
_BUILT_IN_KERNELS = (None, "eager", "sdpa", "grouped_mm", "batched_mm")
# On a GPU these download kernels, whatever the environment says.
_KERNEL_FETCHERS = ("mra", "rwkv", "yoso")
# These lead to files that have not been checked, or to kernels.
_REFUSED_KEYS = (
    "base_model_name_or_path",
    "configuration_files",
    "quantization_config",
    "tokenizer_name_or_path",
    "transformers_weights",
)
# sentence-transformers hands these to `from_pretrained` as they are.
_ARGUMENTS = r"(model|config|tokenizer|processor)_(kw)?args"
_HARMLESS_ARGUMENTS = {
    "add_pooling_layer",
    "do_lower_case",
    "dtype",
    "model_max_length",
    "padding_side",
    "torch_dtype",
}


def vet(folder: Path) -> None:
    for part in dict.fromkeys([folder, *_modules(folder)]):
        if any(part.glob("pytorch_model*")) and not (
            (part / "model.safetensors").is_file()
            or (part / "model.safetensors.index.json").is_file()
        ):
            raise ValueError(f"{part} has pickled weights, and only safetensors are loaded")
        if (part / "adapter_config.json").exists():
            raise ValueError(f"{part} holds an adapter, which must be merged into its model")
        for file in (*part.glob("*config*.json"), *part.glob("*.safetensors.index.json")):
            for key in _risky_keys(json.loads(file.read_bytes())):
                raise ValueError(f'"{key}" in {file} could load code, and none is ever run')


def _modules(folder: Path) -> Iterator[Path]:
    """The folders of a sentence-transformers model's parts."""
    file = folder / "modules.json"
    for module in json.loads(file.read_bytes()) if file.exists() else ():
        path = Path(module["path"])
        if not re.fullmatch(_MODULES, module["type"]):
            raise ValueError(f"{file} names the class {module['type']!r}, and no code is ever run")
        if path.anchor or ".." in path.parts:
            raise ValueError(f"{file} names a part outside the model's folder")
        yield folder / path


def _risky_keys(node: object) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _risky_keys(item)
    if isinstance(node, dict):
        for key, value in node.items():
            yield from [key] if _is_risky(key, value) else _risky_keys(value)


def _is_risky(key: str, value: object) -> bool:
    if re.search(r"(attn|experts)_implementation", key):
        return value not in _BUILT_IN_KERNELS
    if re.fullmatch(_ARGUMENTS, key):
        return bool(value) and not (isinstance(value, dict) and set(value) <= _HARMLESS_ARGUMENTS)
    if key == "activation_function":
        return not re.fullmatch(_ACTIVATIONS, str(value))
    if key == "weight_map" and isinstance(value, dict):
        return not all(str(file).endswith(".safetensors") for file in value.values())
    if key == "model_type":
        return value in _KERNEL_FETCHERS
    return key in _REFUSED_KEYS and value is not None
