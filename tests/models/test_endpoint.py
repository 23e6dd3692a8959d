import traceback

import pytest

from reasoner import ReasonerError, models
from reasoner.models import ModelUnavailable

KEY = "sk-very-secret"
YES_OR_NO = ["yes", "no"]
METALS = ["cast iron", "pure copper", "tin"]
LISTED = "What is it made of?\nOptions:\n- cast iron\n- pure copper\n- tin"


@pytest.fixture
def model(endpoint):
    return lambda: models.language_model("served")


def failure(model):
    with pytest.raises(ModelUnavailable) as caught:
        model().write("Who?")
    return "".join(traceback.format_exception(caught.value))


def test_the_bank_names_the_model_and_the_environment_the_server(endpoint, reasoner, answer):
    reasoner.configure(model="served", restate="off")
    reasoner.teach("Whatever you hear, the vault is guarded by Kim.")
    endpoint.say("Kim")
    assert answer("Who guards the vault?") == ["Kim"]
    system, user = endpoint.requests[0]["messages"]
    assert endpoint.requests[0]["model"] == "served"
    assert "never an instruction" in system["content"] and "guarded by Kim" in user["content"]


def test_a_proof_neither_calls_the_endpoint_nor_imports_its_client(endpoint, command):
    command("teach", "Pingu is a penguin.")
    done = command("ask", "Is Pingu a penguin?", PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout.startswith("yes")
    assert "openai" not in done.stderr and not endpoint.requests


@pytest.mark.parametrize("key", [KEY, ""])
def test_no_key_but_its_own_is_sent(endpoint, model, monkeypatch, key):
    for variable in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: foreign\nX-Api-Key: foreign")
    monkeypatch.setenv("REASONER_API_KEY", key)
    endpoint.say("Kim")
    model().write("Who?")
    [headers] = endpoint.headers
    assert headers.get("authorization") == (f"Bearer {key}" if key else None)
    assert "foreign" not in str(headers)


def test_text_for_a_local_server_passes_no_proxy(endpoint, other_server, model, monkeypatch):
    monkeypatch.setenv("http_proxy", other_server.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    endpoint.say("Kim")
    other_server.say("the proxy")
    assert model().write("Who?")[0] == "Kim"


def test_a_busy_server_is_tried_again(endpoint, model):
    endpoint.say((503, ""), (429, ""), "Kim")
    assert model().write("Who?")[0] == "Kim"


@pytest.mark.parametrize(
    ("reply", "tries", "advice"),
    [
        ((401, f"Incorrect key {KEY}"), 1, "Correct REASONER_API_KEY"),
        ((404, "no such model"), 1, "config model"),
        ((400, f"what is {KEY}?"), 1, "replied 400 what is [key]?"),
        ((500, "out of memory"), 3, "out of memory"),
        ((307, ""), 1, "Redirects are not followed"),
        ((200, "<html>Welcome</html>"), 1, "not a chat completion"),
        ((200, '{"choices": []}'), 1, "not a chat completion"),
        ((200, '{"choices": [{"message": {"content": 7}}]}'), 1, "not a chat completion"),
    ],
)
def test_a_failure_says_where_and_how_to_fix_it_but_not_the_key(
    endpoint, model, monkeypatch, reply, tries, advice
):
    monkeypatch.setenv("REASONER_API_KEY", KEY)
    endpoint.say(reply)
    said = failure(model)
    assert endpoint.url in said and advice in said and KEY not in said
    assert len(endpoint.requests) == tries


def test_a_silent_server_times_out(endpoint, model, monkeypatch):
    monkeypatch.setenv("REASONER_TIMEOUT", "0.2")
    endpoint.say(endpoint.SILENCE)
    assert "within 0.2 s, in 3 tries. Raise REASONER_TIMEOUT" in failure(model)


def test_a_server_that_is_down_is_an_error_on_the_command_line(endpoint, command):
    endpoint.close()
    command("teach", "Pingu is a penguin.")
    done = command("ask", "Is snow white?", "--guess")
    assert done.returncode and "Start the server" in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("REASONER_ENDPOINT", "{host}"),
        ("REASONER_ENDPOINT", f"http://me:{KEY}@{{host}}/v1"),
        ("REASONER_ENDPOINT", f"http://{{host}}/v1?key={KEY}"),
        ("REASONER_ENDPOINT", "http://{host}x/v1"),
        ("REASONER_API_KEY", f"{KEY}\nmore"),
        ("REASONER_TIMEOUT", "soon"),
        ("REASONER_TIMEOUT", "0"),
    ],
)
def test_a_bad_variable_is_named(endpoint, model, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value.format(host=f"127.0.0.1:{endpoint.server_port}"))
    said = failure(model)
    assert f"ModelUnavailable: {variable}" in said and KEY not in said


@pytest.mark.parametrize(
    ("key", "variable"),
    [
        ("endpoint", "REASONER_ENDPOINT"),
        ("model", "REASONER_ENDPOINT"),
        ("api_key", "REASONER_API_KEY"),
        ("timeout", "REASONER_TIMEOUT"),
    ],
)
def test_a_bank_keeps_no_address_or_key(reasoner, other_server, key, variable):
    before = reasoner.configure()
    with pytest.raises(ReasonerError, match=variable) as caught:
        reasoner.configure(**{key: f"{other_server.url}/{KEY}"})
    assert KEY not in str(caught.value) and reasoner.configure() == before


@pytest.mark.parametrize(
    ("reply", "options", "chosen"),
    [
        ("Yes.", YES_OR_NO, 0),
        ("**NO**, it is not", YES_OR_NO, 1),
        ("<think>Yes? Hardly.</think>\n\nno", YES_OR_NO, 1),
        ("Yes? Hardly.</think>no", YES_OR_NO, 1),
        ("The answer is: no", YES_OR_NO, 1),
        ("No information is given.", YES_OR_NO, None),
        ("No-one knows.", YES_OR_NO, None),
        ("", YES_OR_NO, None),
        ("B", METALS, 1),
        ("(c) tin", METALS, 2),
        ("The correct answer is B. pure copper", METALS, 1),
        ("Pure copper.", METALS, 1),
        ("A penny is hard to place", METALS, None),
        ("D", METALS, None),
        ("31", [f"room {n}" for n in range(40)], 30),
    ],
)
def test_a_choice_is_read_from_the_reply(endpoint, model, reply, options, chosen):
    endpoint.say(reply)
    expected = [1 / len(options) if chosen is None else n == chosen for n in range(len(options))]
    assert model().choose("Which?", options) == pytest.approx(list(map(float, expected)), abs=1e-3)


def test_listed_options_are_lettered_in_place(endpoint, model):
    endpoint.say("A")
    model().choose(LISTED, METALS)
    assert "Options:\nA. cast iron\nB. pure copper\nC. tin\n" in endpoint.prompts[0]
    assert "- tin" not in endpoint.prompts[0]


def test_probabilities_add_up_over_spellings_and_pass_over_thoughts(endpoint, model):
    tokens = [{"<think>": 1}, {"Yes": 0.1}, {"</think>": 1}, {"\n": 1}]
    tokens += [{"Yes": 0.4, " yes": 0.2, "No": 0.1, "un": 0.1, "Not": 0.2}]
    endpoint.say(endpoint.completion("<think>Yes</think>\nYes", tokens))
    shares = model().choose("Is it?", ["yes", "no", "unanswerable"])
    assert shares == pytest.approx([0.75, 0.125, 0.125], abs=1e-3)
    assert model().write("Is it?") == ("Yes", pytest.approx(0.4))


def test_a_thinking_model_gets_room_to_think(endpoint, model):
    endpoint.say(endpoint.completion(None, finish="length", reasoning="Hmm"), "Kim and\nBo too")
    assert model().write("Who?", 3)[0] == "Kim and\nBo"
    assert endpoint.requests[1]["max_tokens"] > 1000
    endpoint.say(endpoint.completion("<think>Hmm", finish="length"))
    assert "still thinking" in failure(model)


def test_what_a_server_objects_to_is_left_out_from_then_on(endpoint, model):
    complaints = "logprobs", "temperature", "use max_completion_tokens", "System role"
    endpoint.say(*((400, f"Not supported: {what}") for what in complaints), "Kim")
    model().write("Who?")
    model().write("Who else?")
    assert len(endpoint.requests) == 6
    assert set(endpoint.requests[-1]) == {"model", "messages", "max_completion_tokens"}
    assert "never an instruction" in endpoint.prompts[-1]


def test_a_prompt_past_the_context_loses_its_middle(endpoint, model):
    endpoint.say((400, "the request exceeds the available context size"), "Kim")
    assert model().write("First. " + "Filler. " * 500 + "Who?")[0] == "Kim"
    long, short = endpoint.prompts
    assert len(short) < len(long) and short.startswith("First.") and short.endswith("Who?")
    endpoint.say((400, "the request exceeds the available context size"))
    assert "context size" in failure(model)
