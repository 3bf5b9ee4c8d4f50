"""Chooses the proxy for a URL from the environment, by curl's rules."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from .errors import ServiceUnavailable

# This machine is never behind a proxy.
LOOPBACK = "localhost,127.0.0.0/8,::1"

DEFAULT_PORTS = {"http": 1080, "https": 443}


def _variable(environment: Mapping[str, str], name: str) -> str:
    return environment.get(name) or environment.get(name.upper()) or ""


def _covers(entry: str, host: str, port: int | None) -> bool:
    """An entry of NO_PROXY is an address, a network, or a name, which covers its subdomains too."""
    with contextlib.suppress(ValueError):
        address = ip_address(host)
        with contextlib.suppress(ValueError):
            return address in ip_network(entry.strip("[]"), strict=False)
        return entry == f"{host}:{port}"
    name = entry.removesuffix(f":{port}").strip(".")
    return f".{host.rstrip('.')}".endswith(f".{name}")


def proxy_for(url: str, environment: Mapping[str, str]) -> str | None:
    target = urlsplit(url)
    proxy = _variable(environment, f"{target.scheme}_proxy") or _variable(environment, "all_proxy")
    exceptions = f"{LOOPBACK},{_variable(environment, 'no_proxy')}".lower().replace(",", " ").split()
    if not proxy or any(entry == "*" or _covers(entry, target.hostname or "", target.port) for entry in exceptions):
        return None
    with contextlib.suppress(ValueError):
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        # Python cannot put TLS inside TLS, and would talk to such a proxy in the clear.
        if parts.hostname and parts.scheme in DEFAULT_PORTS and not parts.scheme == target.scheme == "https":
            port = "" if parts.port else f":{DEFAULT_PORTS[parts.scheme]}"
            return f"{parts.scheme}://{parts.netloc}{port}"
    # The variable is not quoted, since it may hold a password.
    raise ServiceUnavailable(
        f"The proxy variables give {target.hostname} a proxy that is not an http:// URL. Mend them, or add the host to "
        "NO_PROXY."
    )


def without_credentials(proxy: str) -> str:
    return urlsplit(proxy).netloc.rpartition("@")[2]
