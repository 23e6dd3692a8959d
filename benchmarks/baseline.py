"""Plain retrieve-and-generate with library defaults, which every speed ratio is measured against.

Index FOLDER/sentences.txt: python -m benchmarks.baseline FOLDER
One shot: python -m benchmarks.baseline FOLDER MODEL QUESTION [CHOICE...]
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import faiss
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TOP = 3


def build_index(folder: Path) -> None:
    """Done ahead of time, so that a one-shot question does not pay for it."""
    vectors = SentenceTransformer(ENCODER).encode(_sentences(folder), normalize_embeddings=True)
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    faiss.write_index(index, str(folder / "index.faiss"))


def _sentences(folder: Path) -> list[str]:
    return (folder / "sentences.txt").read_text(encoding="utf-8").splitlines()


class Baseline:
    def __init__(self, folder: Path, model: str) -> None:
        self._encoder = SentenceTransformer(ENCODER)
        self._index = faiss.read_index(str(folder / "index.faiss"))
        self._sentences = _sentences(folder)
        self._tokenizer = AutoTokenizer.from_pretrained(model)
        self._model = AutoModelForSeq2SeqLM.from_pretrained(model)

    def ask(self, question: str, choices: Sequence[str] = ()) -> str:
        query = self._encoder.encode([" ".join([question, *choices])], normalize_embeddings=True)
        context = "\n".join(self._sentences[n] for n in self._index.search(query, TOP)[1][0])
        # The dashed list is the form in which FLAN was trained on choices.
        options = "".join(["\nOptions:", *(f"\n- {c}" for c in choices)]) if choices else ""
        prompt = self._tokenizer(f"{context}\n\n{question}{options}", return_tensors="pt")
        return self._tokenizer.decode(self._model.generate(**prompt)[0], skip_special_tokens=True)


if __name__ == "__main__":
    if not sys.argv[2:]:
        build_index(Path(sys.argv[1]))
    else:
        print(Baseline(Path(sys.argv[1]), sys.argv[2]).ask(sys.argv[3], sys.argv[4:]))
