import os
import shlex
from pathlib import Path

import pytest

from equilibrist import local_service

PACKAGE = Path(__file__).resolve().parent.parent
MAIN = PACKAGE.parent / "dist" / "cli" / "main.js"

os.environ["EQUILIBRIST_COMMAND"] = shlex.join(["node", str(MAIN)])
os.environ["PYTHONPATH"] = os.pathsep.join([str(PACKAGE), str(PACKAGE / "tests")])
for name in ("EQUILIBRIST_URL", "EQUILIBRIST_TOKEN"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session", autouse=True)
def shared_state(tmp_path_factory):
    """One local service does for every test that names no other."""
    assert MAIN.exists(), "Build the service first: npm run bundle"
    os.environ["EQUILIBRIST_STATE"] = str(tmp_path_factory.mktemp("state"))
    yield
    local_service.stop_all()
