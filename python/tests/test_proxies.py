import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import equilibrist
from equilibrist.proxies import proxy_for

PROXY = "http://proxy.test:3128"


@pytest.mark.parametrize(
    ("url", "exceptions", "is_direct"),
    [
        ("http://sim.corp.test", "corp.test", True),
        ("http://corp.test", "other.test, .CORP.test", True),
        ("http://sim.corp.test.:8080", "corp.test", True),
        ("http://notcorp.test", "corp.test", False),
        ("http://corp.test:8080", "corp.test:8080", True),
        ("http://corp.test", "*", True),
        ("http://192.0.2.7", "192.0.2.0/24", True),
        ("http://198.51.100.7", "192.0.2.0/24", False),
        ("http://[2001:db8::1]", "2001:db8::/32", True),
        ("http://127.0.0.2:8080", "", True),
        ("http://localhost", "", True),
    ],
)
def test_no_proxy_covers_subdomains_and_networks(url, exceptions, is_direct):
    assert proxy_for(url, {"http_proxy": PROXY, "NO_PROXY": exceptions}) == (None if is_direct else PROXY)


def test_the_variable_of_the_scheme_comes_first_and_needs_no_scheme_of_its_own():
    environment = {"HTTPS_PROXY": "proxy.test:3128", "ALL_PROXY": "all.test"}
    assert proxy_for("https://corp.test", environment) == PROXY
    assert proxy_for("http://corp.test", environment) == "http://all.test:1080"


def test_a_proxy_of_another_kind_is_refused_without_its_password():
    with pytest.raises(equilibrist.ServiceUnavailable, match="NO_PROXY") as caught:
        proxy_for("http://corp.test", {"ALL_PROXY": "socks5://me:secret@proxy.test"})
    assert "secret" not in str(caught.value)


def test_errors_name_the_proxy_that_they_went_through(monkeypatch):
    class Refuses(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refuses) as proxy:
        address = f"127.0.0.1:{proxy.server_port}"
        monkeypatch.setenv("http_proxy", f"me:secret@{address}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        service = equilibrist.connect("http://service.test")
        with pytest.raises(equilibrist.ServiceUnavailable, match=f"through the proxy {address}, answered 403"):
            service.jobs()
    with pytest.raises(equilibrist.ServiceUnavailable, match=f"through the proxy {address}, cannot be reached"):
        service.jobs()
