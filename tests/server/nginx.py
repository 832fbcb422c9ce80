"""A real nginx on loopback, with the configuration that docs/server.md shows."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.conftest import need
from tests.processes import wait_for
from tests.server.running import free_port

_GUIDE = Path(__file__).parents[2] / "docs" / "server.md"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def nginx_program():
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    need(program and shutil.which("openssl"), "nginx and openssl")
    return program


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def running_nginx(folder, bases, path="/"):
    """In front of two servers. Gives its address; its certificate is `folder`/fullchain.pem."""
    program, port = nginx_program(), free_port()
    folder.mkdir()
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "privkey.pem"]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *names, "-out", "fullchain.pem"], cwd=folder, check=True)
    (shown,) = re.findall(r"```nginx\n(.*?)```", _GUIDE.read_text("utf-8"), re.DOTALL)
    for theirs, ours in {
        "127.0.0.1:7680": bases[0].removeprefix("http://"),
        "127.0.0.1:7681": bases[1].removeprefix("http://"),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "location / ": f"location {path} ",
    }.items():
        assert theirs in shown
        shown = shown.replace(theirs, ours)
    assert shown.count("listen ") == 1
    temporary = "".join(f"{name}_temp_path {folder}/{name};" for name in _TEMPORARY)
    whole = (
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {temporary} {shown} }}"
    )
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([program, "-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        try:
            wait_for(lambda: nginx.poll() is not None or _listens(port))
            assert nginx.poll() is None
            yield f"https://127.0.0.1:{port}{path}".rstrip("/")
        finally:
            nginx.terminate()
