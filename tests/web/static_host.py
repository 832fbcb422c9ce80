"""A plain static host on loopback, as `python -m http.server` is, that a test can make misbehave."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        fault = next((fault for end, fault in self.server.faults.items() if self.path.endswith(end)), None)
        with suppress(ConnectionError):
            fault(self) if fault else super().do_GET()

    def send(self, data, length=None, **headers):
        self.send_response(200)
        for name, value in {"Content-Length": length or len(data), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *words):
        pass


def missing(handler):
    handler.send_error(404)


def cut_short(handler):
    handler.send(b"\x1f\x8b\x08", length=5000)


def hanging_up(handler):
    handler.close_connection = True


def stalled(handler):
    handler.server.closing.wait()


def sending(data, **headers):
    return lambda handler: handler.send(data, **headers)


@contextmanager
def static_host(folder):
    """`host.faults` maps the end of a path to one of the functions above, and `host.requests` lists the paths."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as host:
        host.url, host.faults, host.requests = f"http://127.0.0.1:{host.server_port}/", {}, []
        host.closing = threading.Event()
        threading.Thread(target=host.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield host
        finally:
            host.closing.set()
            host.shutdown()
