"""Starts the service for a state folder, or finds the one that another Python process has started there."""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit

from .connection import Address
from .errors import ServiceUnavailable

if sys.platform != "win32":
    import fcntl

START_SECONDS = 120
STOP_SECONDS = 10

# The service says this while another has the database, which may be one that has not quite stopped.
IN_USE = "Another Equilibrist is already using it"
IN_USE_ATTEMPTS = 2

HOW_TO_INSTALL = """\
1. Install Node.js 20.19+ or 22.12+, from https://nodejs.org or with `conda install -c conda-forge nodejs`.
2. In a clone of the Equilibrist repository, run `npm ci && npm link`.
If the command is installed elsewhere, set EQUILIBRIST_COMMAND to it, as in "node /path/to/dist/cli/main.js".
To use a service that runs on another machine, pass url= and token=."""

_lock = threading.Lock()
_started: list[subprocess.Popen[bytes]] = []


def default_state() -> Path:
    """The folder in which the `equilibrist` command keeps its saved runs too."""
    home = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state"
    return Path(os.environ.get("EQUILIBRIST_STATE") or Path(home, "equilibrist"))


def locate(folder: Path) -> Address:
    """The address of the folder's service, which is started if none is running."""
    folder.mkdir(parents=True, exist_ok=True)
    with _lock, (folder / "start.lock").open("w") as turn:
        # Processes take turns, so that none mistakes a service that is still starting for a stranger's.
        if sys.platform != "win32":
            fcntl.lockf(turn, fcntl.LOCK_EX)
        for _ in range(IN_USE_ATTEMPTS):
            try:
                return _running(folder) or _start(folder)
            except ServiceUnavailable as error:
                if IN_USE not in str(error):
                    raise
                refusal = error
        if address := _running(folder):
            return address
        raise refusal


def _running(folder: Path) -> Address | None:
    try:
        address = Address(**json.loads((folder / "service.json").read_text()))
        with contextlib.closing(HTTPConnection(urlsplit(address.url).netloc, timeout=STOP_SECONDS)) as connection:
            connection.request("GET", "/v1/jobs?limit=1", headers={"Authorization": f"Bearer {address.token}"})
            return address if connection.getresponse().status == 200 else None
    except (OSError, ValueError, HTTPException):
        return None


def _command() -> list[str]:
    line = os.environ.get("EQUILIBRIST_COMMAND") or "equilibrist"
    # On Windows a backslash is no escape.
    words = [line] if shutil.which(line) else [word.strip('"') for word in shlex.split(line, posix=os.name != "nt")]
    program = shutil.which(words[0])
    if not program:
        raise ServiceUnavailable(
            f"Equilibrist does its mathematics in a service that runs on Node.js, and `{words[0]}` was not found.\n"
            + HOW_TO_INSTALL
        )
    return [program, *words[1:]]


def _start(folder: Path) -> Address:
    flags = ["--attached", "--host", "127.0.0.1", "--port", "0", "--log-level", "error"]
    command = [*_command(), "serve", *flags, "--db", str(folder / "equilibrist.db")]
    # Other users of this machine can reach its port.
    token = secrets.token_hex(16)
    with tempfile.TemporaryFile("a+", encoding="utf-8", errors="replace") as log:
        process = subprocess.Popen(
            command,
            # The service stops when this pipe closes, however this process ends.
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            env={**os.environ, "EQUILIBRIST_TOKEN": token},
            # Ctrl-C must not reach it before the last results have.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        _started.append(process)
        deadline = time.monotonic() + START_SECONDS
        while True:
            has_failed = process.poll() is not None or time.monotonic() > deadline
            log.seek(0)
            output = log.read()
            if listening := re.search(r"^Listening at (\S+)\n", output, re.MULTILINE):
                return _publish(folder, Address(listening[1], token))
            if has_failed:
                process.kill()
                advice = "" if "Cannot use the database" in output else f"\n\n{HOW_TO_INSTALL}"
                raise ServiceUnavailable(f"`{shlex.join(command)}` did not start:\n{output.strip()}{advice}")
            time.sleep(0.01)


def _publish(folder: Path, address: Address) -> Address:
    """Writes the address where other processes of this user, and of no other, can read it."""
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
        json.dump(vars(address), file)
    os.replace(file.name, folder / "service.json")
    return address


def _let_go() -> None:
    for process in _started:
        if process.stdin:
            process.stdin.close()


@atexit.register
def stop_all() -> None:
    """Stops the services that this process started. They save their jobs first."""
    _let_go()
    while _started:
        with contextlib.suppress(subprocess.TimeoutExpired):
            _started.pop().wait(STOP_SECONDS)


def _after_fork() -> None:
    """A forked worker must not keep its parent's service alive."""
    global _lock
    _lock = threading.Lock()
    _let_go()
    _started.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
