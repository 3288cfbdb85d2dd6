"""Downloads behind a proxy, a private certificate authority, or a limit on their rate."""

import hashlib
import os
import socketserver
import ssl
import subprocess
import threading
import time
from types import SimpleNamespace

import pytest
from hub import LINES, REVISION, hub_page
from loopback import serving

from mathaudit.io.download import download

NOON = "Wed, 21 Oct 2015 12:00:00 GMT"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE", "PIP_CERT")) or name.startswith("SSL_CERT"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr(time, "sleep", (waits := []).append)
    return waits


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    key, bundle = (tmp_path_factory.mktemp("tls") / name for name in ("key.pem", "bundle.pem"))
    words = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*words.split(), "-keyout", key, "-out", bundle], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(bundle, key)
    return SimpleNamespace(context=context, bundle=bundle)


@pytest.mark.parametrize(("asked", "wait"), [("7", 7), (NOON, 0.4), ("soon", 0.4), ("-3", 0.4)])
def test_retry_after_is_honoured(serve, waits, tmp_path, asked, wait):
    answers = [(429, b"", {"Retry-After": asked}), (200, b"rows")]
    download(serve(lambda _: answers.pop(0)), tmp_path / "rows")
    assert waits == [wait]


def test_retry_after_may_be_a_date(serve, waits, tmp_path):
    answers = [(503, b"", {"Retry-After": time.asctime(time.gmtime(time.time() + 200))}), (200, b"rows")]
    download(serve(lambda _: answers.pop(0)), tmp_path / "rows")
    assert waits == [pytest.approx(200, abs=30)]


def test_a_wait_over_the_limit_is_reported(serve, waits, tmp_path):
    with pytest.raises(ConnectionError, match="wait of 3,600 s, over the limit of 300 s"):
        download(serve(lambda _: (429, b"", {"Retry-After": 3600})), tmp_path / "rows")
    assert not waits


@pytest.mark.parametrize(
    "name", ["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT", "SSL_CERT_FILE", "pip.conf"]
)
def test_a_users_authority_is_trusted(tls, monkeypatch, tmp_path, name):
    if name == "pip.conf":
        (tmp_path / name).write_text(f"[global]\ncert = {tls.bundle}\n")
    else:
        monkeypatch.setenv(name, str(tls.bundle))
    before = dict(os.environ)
    with serving(lambda *_: (200, b"rows"), tls.context) as server:
        download(server, tmp_path / "rows")
    assert (tmp_path / "rows").read_bytes() == b"rows" and os.environ == before


def test_an_unknown_authority_is_refused(tls, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PIP_CERT", str(tmp_path / "gone.pem"))
    with (
        serving(lambda *_: (200, b"rows"), tls.context) as server,
        pytest.raises(ConnectionError, match="name your CA bundle"),
    ):
        download(server, tmp_path / "rows")
    assert "PIP_CERT names" in capsys.readouterr().err


@pytest.mark.slow
def test_the_hub_gets_the_authority_and_its_wait(tls, mathaudit, tmp_path):
    refusals = [(429, b"{}", {"Retry-After": 1})]

    def answer(path, *_):
        return refusals.pop() if refusals and "/api/" in path else hub_page(path)

    with serving(answer, tls.context) as server:
        done = mathaudit(
            *("steps", f"hf://datasets/some/set@{REVISION}", "--hub-config", "main", "--split", "test"),
            *("--sha256", hashlib.sha256(LINES).hexdigest()),
            HF_ENDPOINT=server,
            HF_HOME=str(tmp_path),
            HF_UPDATE_DOWNLOAD_COUNTS="0",
            PIP_CERT=str(tls.bundle),
        )
    assert done.returncode == 0 and not refusals, done.stderr


def test_a_socks_proxy_is_used(monkeypatch, tmp_path):
    asked = []

    class Proxy(socketserver.BaseRequestHandler):
        """It answers for the host itself."""

        def handle(self):
            for reply in (b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.0 200 OK\r\n\r\nrows"):
                asked.append(self.request.recv(4096))
                self.request.sendall(reply)

    with socketserver.TCPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        address = f"127.0.0.1:{proxy.server_address[1]}"
        monkeypatch.setenv("ALL_PROXY", f"socks5://{address}")
        download(f"http://{address}/rows", tmp_path / "rows")
    assert (tmp_path / "rows").read_bytes() == b"rows" and asked[2].startswith(b"GET /rows")


def test_a_proxy_of_another_kind_is_named(serve, monkeypatch, tmp_path):
    server = serve(lambda _: (200, b"rows"))
    monkeypatch.setenv("ALL_PROXY", server.replace("http", "socks4"))
    with pytest.raises(ConnectionError, match="ALL_PROXY"):
        download(server, tmp_path / "rows")
