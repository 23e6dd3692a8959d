"""Whether a tokenizer can spell a text."""

from tokenizers import Tokenizer


def keeps_letters(tokenizer: Tokenizer, unknown: int | None, text: str) -> bool:
    """A mark that turns into the unknown token does no harm. A letter or a digit does."""
    encoding = tokenizer.encode(text)
    spans = zip(encoding.ids, encoding.offsets, strict=True)
    lost = "".join(text[start:end] for id, (start, end) in spans if id == unknown)
    return not any(map(str.isalnum, lost))
