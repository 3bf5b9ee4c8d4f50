"""A build backend (PEP 517 and 660) on the standard library, so that pip installs the package with no download.

The machines of a cluster often reach no package index, and pip would fetch any other backend from one.
"""

import base64
import hashlib
import io
import re
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "equilibrist"
VERSION = re.findall(r'^__version__ = "(.*)"', (PACKAGE / "__init__.py").read_text("utf-8"), re.MULTILINE)[0]
NAME = f"equilibrist-{VERSION}"

METADATA = f"""\
Metadata-Version: 2.1
Name: equilibrist
Version: {VERSION}
Summary: Equilibria of simulation-based games, with guaranteed bounds from few queries
License: MIT
Requires-Python: >=3.10
Provides-Extra: pandas
Requires-Dist: pandas; extra == "pandas"
Classifier: Typing :: Typed
Description-Content-Type: text/markdown

{(ROOT / "README.md").read_text("utf-8")}"""

WHEEL = "Wheel-Version: 1.0\nGenerator: equilibrist\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def package_files() -> list[Path]:
    return [*sorted(PACKAGE.glob("*.py")), PACKAGE / "py.typed"]


def record_line(path: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{path},sha256={digest},{len(data)}\n"


def write_wheel(directory: str, contents: dict[str, bytes]) -> str:
    info = f"{NAME}.dist-info"
    files = {
        **contents,
        f"{info}/METADATA": METADATA.encode(),
        f"{info}/WHEEL": WHEEL.encode(),
        f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes(),
    }
    record = "".join(record_line(path, data) for path, data in files.items()) + f"{info}/RECORD,,\n"
    name = f"{NAME}-py3-none-any.whl"
    with zipfile.ZipFile(Path(directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, data in {**files, f"{info}/RECORD": record.encode()}.items():
            wheel.writestr(path, data)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, {f"equilibrist/{file.name}": file.read_bytes() for file in package_files()})


def build_editable(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    return write_wheel(wheel_directory, {"equilibrist.pth": f"{ROOT}\n".encode()})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    others = [ROOT / name for name in ("pyproject.toml", "README.md", "LICENSE", "backend/wheel_backend.py")]
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for file in package_files() + others:
            archive.add(file, f"{NAME}/{file.relative_to(ROOT).as_posix()}")
        info = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        info.size = len(METADATA.encode())
        archive.addfile(info, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"
