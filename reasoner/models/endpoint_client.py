"""Sends chat requests to an endpoint, and turns each failure into advice."""

from collections.abc import Mapping
from typing import Any

import openai

from reasoner.models import ModelUnavailable, cause_of
from reasoner.models.environment import Endpoint

_RETRIES = 2
_SENT_HEADERS = ("accept", "accept-encoding", "content-length", "content-type", "user-agent")
_LONGEST_QUOTE = 300
_CHECK_ADDRESS = "Check REASONER_ENDPOINT, which usually ends in /v1"


class Rejected(ModelUnavailable):
    """The server found fault with the request, so another request may do."""

    def __init__(self, message: str, complaint: str) -> None:
        super().__init__(message)
        self.complaint = complaint


class Client:
    def __init__(self, name: str, endpoint: Endpoint) -> None:
        self._name = name
        self._endpoint = endpoint
        self._openai = openai.OpenAI(
            base_url=endpoint.url,
            api_key="set by _own_headers",
            timeout=endpoint.seconds,
            max_retries=_RETRIES,
            # Text goes to this address alone: not where it redirects, nor, if local, to a proxy.
            http_client=openai.DefaultHttpxClient(
                follow_redirects=False,
                trust_env=not endpoint.is_local,
                event_hooks={"request": [self._own_headers]},
            ),
        )

    def complete(self, request: Mapping[str, Any]) -> bytes:
        """The body of the reply. Errors are not chained, as the library's may quote the key."""
        try:
            body = {"model": self._name, **request}
            return self._openai.post("/chat/completions", body=body, cast_to=bytes)
        except openai.APITimeoutError:
            what = f"did not reply within {self._endpoint.seconds:g} s, in {_RETRIES + 1} tries"
            message = self._message(what, "Raise REASONER_TIMEOUT, or serve a smaller model")
        except openai.APIStatusError as error:
            status, said = error.status_code, self._quoted(error.response.text)
            message = self._message(f"replied {status} {said}".strip(), self._remedy(status))
            if status in (400, 413, 422):
                raise Rejected(message, error.response.text.lower()) from None
        except openai.OpenAIError as error:
            what = f"cannot be reached: {self._quoted(cause_of(error.__cause__ or error))}"
            message = self._message(what, "Start the server, or correct REASONER_ENDPOINT")
        raise ModelUnavailable(message)

    def unreadable(self, what: str, fix: str = _CHECK_ADDRESS) -> ModelUnavailable:
        return ModelUnavailable(self._message(what, fix))

    def _own_headers(self, request: Any) -> None:
        """The library adds keys, accounts and headers from its own environment variables."""
        for header in set(request.headers) - set(_SENT_HEADERS):
            del request.headers[header]
        request.headers["host"] = request.url.netloc.decode()
        if self._endpoint.key:
            request.headers["authorization"] = f"Bearer {self._endpoint.key}"

    def _remedy(self, status: int) -> str:
        if status in (401, 403):
            return f"{'Correct' if self._endpoint.key else 'Set'} REASONER_API_KEY"
        if status < 400:
            return "Redirects are not followed, so set REASONER_ENDPOINT to the final address"
        if status == 429:
            return "Wait, or raise the account's limit"
        naming = "give `config model` the name of a chat model that it serves"
        if status >= 500:
            return f"Look in the server's log, and {naming}"
        return f"{_CHECK_ADDRESS}, and {naming}"

    def _quoted(self, said: str) -> str:
        if self._endpoint.key:
            said = said.replace(self._endpoint.key, "[key]")
        return "".join(filter(str.isprintable, " ".join(said.split())))[:_LONGEST_QUOTE]

    def _message(self, what: str, fix: str) -> str:
        return (
            f'The endpoint {self._endpoint.url}, asked for the model "{self._name}", {what}. '
            f"{fix}. Proofs work without it: ask with --via proof."
        )
