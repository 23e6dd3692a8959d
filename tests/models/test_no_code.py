"""A folder can come with someone else's bank. Nothing in it may run."""

import json
import pickle

import pytest

from reasoner import models
from reasoner.models import ModelUnavailable

ENCODER = {"name": "0", "path": "", "type": "sentence_transformers.models.Transformer"}
POOLING = {"name": "1", "path": "pool", "type": "sentence_transformers.models.Pooling"}
DENSE = {"name": "2", "path": "dense", "type": "sentence_transformers.models.Dense"}
OWN_CLASSES = {
    "AutoConfig": "own.Own",
    "AutoModel": "own.Own",
    "AutoModelForCausalLM": "own.Own",
    "AutoTokenizer": ["own.Own", "own.Own"],
}


class Folder:
    """A tiny model that loads both as a language model and as an encoder."""

    def __init__(self, path):
        from tokenizers import Tokenizer
        from tokenizers.models import WordLevel
        from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

        self.path, self.trace = path / "model", path / "ran"
        sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
        config = LlamaConfig(vocab_size=3, num_hidden_layers=1, **sizes)
        LlamaForCausalLM(config).save_pretrained(self.path)
        words = Tokenizer(WordLevel({"?": 0, "a": 1, "b": 2}, "?"))
        PreTrainedTokenizerFast(tokenizer_object=words, pad_token="?").save_pretrained(self.path)
        self.write("modules.json", json.dumps([ENCODER, POOLING]))
        self.change("pool/config.json", word_embedding_dimension=8)
        for name in ("own.py", "custom_generate/generate.py"):
            self.write(name, f"open({str(self.trace)!r}, 'w').close()\nclass Own: pass")

    def write(self, name, content):
        (self.path / name).parent.mkdir(exist_ok=True)
        (self.path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def change(self, name, **changes):
        file = self.path / name
        self.write(
            name, json.dumps((json.loads(file.read_text()) if file.exists() else {}) | changes)
        )

    def refusal(self, load):
        with pytest.raises(ModelUnavailable) as caught:
            load(str(self.path))
        assert not self.trace.exists()
        return str(caught.value)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda *_: "yes")
    monkeypatch.syspath_prepend(tmp_path / "model")
    return Folder(tmp_path)


@pytest.fixture(params=[models.language_model, models.encoder], ids=["model", "encoder"])
def load(request):
    return request.param


def test_a_known_architecture_loads_without_the_code_that_comes_with_it(folder):
    folder.change("config.json", auto_map=OWN_CLASSES)
    folder.change("tokenizer_config.json", auto_map=OWN_CLASSES)
    folder.change("generation_config.json", custom_generate=str(folder.path), dola_layers="high")
    models.language_model(str(folder.path)).write("a", 2)
    assert models.encoder(str(folder.path)).encode(["a"]).shape == (1, 8)
    assert not folder.trace.exists()


def test_an_architecture_of_its_own_is_refused(folder, load):
    folder.change("config.json", model_type="own", auto_map=OWN_CLASSES)
    assert "custom code" in folder.refusal(load)


def test_transformers_never_offers_to_run_the_code(folder):
    from transformers import AutoConfig

    from reasoner.models.hub import quiet_transformers

    folder.change("config.json", model_type="own", auto_map=OWN_CLASSES)
    quiet_transformers()
    with pytest.raises(ValueError, match="custom code"):
        AutoConfig.from_pretrained(folder.path)


@pytest.mark.parametrize(
    ("file", "key", "value"),
    [
        ("config.json", "attn_implementation", "someone/kernel"),
        ("config.json", "experts_implementation", "sonicmoe"),
        ("config.json", "quantization_config", {"quant_method": "mxfp4"}),
        ("config.json", "transformers_weights", "adapter_model.bin"),
        ("config.json", "configuration_files", ["../config.1.0.0.json"]),
        ("config.json", "model_type", "rwkv"),
        ("model.safetensors.index.json", "weight_map", {"weight": "weights.bin"}),
        ("sentence_bert_config.json", "model_args", {"weights_only": False}),
        ("sentence_bert_config.json", "tokenizer_name_or_path", "elsewhere"),
        ("pool/config.json", "activation_function", "torch.utils.collect_env.main"),
    ],
)
def test_a_setting_that_leads_to_code_is_refused(folder, load, file, key, value):
    folder.change(file, **{key: value})
    assert f'"{key}" in' in folder.refusal(load)


def test_a_kernel_is_found_in_a_nested_configuration(folder, load):
    folder.change("config.json", text_config={"attn_implementation": {"": "someone/kernel"}})
    assert '"attn_implementation" in' in folder.refusal(load)


@pytest.mark.parametrize("name", ["own.Own", "sentence_transformers.models.WordEmbeddings"])
def test_an_encoder_has_only_plain_parts(folder, name):
    folder.write("modules.json", json.dumps([ENCODER | {"type": name}]))
    assert f"names the class {name!r}" in folder.refusal(models.encoder)


def test_an_encoders_parts_lie_in_its_folder(folder):
    folder.write("modules.json", json.dumps([ENCODER | {"path": "../model"}]))
    assert "outside the model's folder" in folder.refusal(models.encoder)


def test_a_part_with_pickled_weights_is_refused(folder):
    folder.write("modules.json", json.dumps([ENCODER, POOLING, DENSE]))
    folder.change("dense/config.json", in_features=8, out_features=8)
    folder.write("dense/pytorch_model.bin", pickle.dumps({}))
    assert "pickled weights" in folder.refusal(models.encoder)


def test_a_pickle_cannot_hide_behind_other_safetensors(folder, load):
    (folder.path / "model.safetensors").rename(folder.path / "other.safetensors")
    folder.change("config.json", model_type="t5")
    folder.write("pytorch_model.bin", pickle.dumps({}))
    assert "pickled weights" in folder.refusal(load)


def test_an_adapter_cannot_lead_to_another_model(folder, load):
    folder.change("adapter_config.json", base_model_name_or_path=str(folder.path.parent))
    assert "holds an adapter" in folder.refusal(load)
