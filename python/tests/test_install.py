"""Installs the package as a user would, with no package index, and runs the manual's Python."""

import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import QUESTION, Server, assert_truth, entry

import equilibrist

PROJECT = Path(__file__).resolve().parents[2]


def python_of(page):
    return "\n".join(re.findall(r"^```python\n(.*?)^```", (PROJECT / page).read_text("utf-8"), re.M | re.S))


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_readme_example_runs_from_an_installed_package(source, tmp_path):
    pytest.importorskip("pip")
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    clone = tmp_path / "clone"
    shutil.copytree(PROJECT / "python", clone / "python", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    if source == "wheel":
        run(*pip, "wheel", "--no-index", "--wheel-dir", tmp_path, clone / "python")
        (package,) = tmp_path.glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *step, cwd=clone)
        package = f"git+{clone.as_uri()}#subdirectory=python"
    run(*pip, "install", "--no-index", "--target", tmp_path / "site", package)
    assert (tmp_path / "site" / "equilibrist" / "py.typed").exists()

    # -S hides every other package.
    example = python_of("README.md") or python_of("docs/tutorial.md").partition("print(result)")[0] + "print(result)"
    output = run(sys.executable, "-S", "-c", example, cwd=tmp_path, env={**os.environ, "PYTHONPATH": "site"})
    assert "out, out, in, in" in output


def test_an_installed_client_works_for_a_service_with_a_token(tmp_path):
    pytest.importorskip("pip")
    run(sys.executable, "-m", "pip", "install", "--no-index", "--target", tmp_path / "site", PROJECT / "python")
    script = f"import random, sys, equilibrist\n{inspect.getsource(entry)}\nequilibrist.work(entry, *sys.argv[1:])"
    with Server(tmp_path, "--token", "secret") as server:
        job = equilibrist.start(url=server.url, token="secret", **QUESTION)
        command = [sys.executable, "-S", "-c", script, job.game_id]
        # The node has no Node, and no package but the installed one.
        node = {"PYTHONPATH": str(tmp_path / "site"), "EQUILIBRIST_URL": server.url}
        refused = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=node)
        assert "needs its token" in refused.stderr
        run(*command, cwd=tmp_path, env={**node, "EQUILIBRIST_TOKEN": "secret"})
        assert job.result().job["status"] == "succeeded"
        assert_truth(job.result())


@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/python.md"])
def test_the_manual_runs(page, tmp_path):
    pytest.importorskip("pandas")
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    # A page reads as a notebook does, with no guard against a pool's processes importing it.
    prelude = "import multiprocessing; multiprocessing.set_start_method('fork')\n"
    (tmp_path / "page.py").write_text(prelude + python_of(page), "utf-8")
    assert "out, out, in, in" in run(sys.executable, "page.py", cwd=tmp_path)
