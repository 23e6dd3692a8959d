"""An OpenAI-compatible server on loopback that says what a test tells it to."""

import json
import math
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class ScriptedServer(ThreadingHTTPServer):
    """Gives its `replies` in turn, and repeats the last. A text is the model's own reply."""

    SILENCE = object()

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = []
        self.requests = []
        self.headers = []
        self.connections = 0
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def say(self, *replies):
        self.replies = list(replies)

    def verify_request(self, *_):
        self.connections += 1
        return True

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    @staticmethod
    def completion(text, tokens=(), finish="stop", **message):
        """Each of `tokens` maps the rivals for one place to their chances, the winner first."""
        places = [
            [{"token": token, "logprob": math.log(chance)} for token, chance in rivals.items()]
            for rivals in tokens
        ]
        content = [rivals[0] | {"top_logprobs": rivals} for rivals in places]
        choice = {"message": {"content": text, **message}, "finish_reason": finish}
        return 200, json.dumps({"choices": [choice | {"logprobs": {"content": content}}]})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        reply = server.replies.pop(0) if server.replies[1:] else server.replies[0]
        if reply is server.SILENCE:
            server.closing.wait()
            return
        status, body = server.completion(reply) if isinstance(reply, str) else reply
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("retry-after-ms", "1")
            self.send_header("location", f"{server.url}/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
