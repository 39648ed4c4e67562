"""Installs the action's own checkout in a virtual environment: `plan` names it for the cache, `install` makes it."""

import os
import platform
import subprocess
import sys
import sysconfig
import venv
from hashlib import sha256
from pathlib import Path

from step import is_on, set_outputs

_CHECKOUT = Path(__file__).resolve().parent.parent
_CPU_TORCH = "https://download.pytorch.org/whl/cpu"


def _key(thorough: bool) -> str:
    """Covers all that the environment depends on; `hashFiles` cannot, as it sees only the workspace."""
    machine = (sys.executable, sys.version, sysconfig.get_platform(), platform.libc_ver(), os.environ["RUNNER_TEMP"])
    digest = sha256(repr((machine, thorough)).encode())
    for path in [Path(__file__), _CHECKOUT / "pyproject.toml", *sorted((_CHECKOUT / "docchecker_lint").rglob("*"))]:
        if path.is_file() and path.parent.name != "__pycache__":
            digest.update(os.fsencode(path.name) + sha256(path.read_bytes()).digest())
    return f"docchecker-lint-{digest.hexdigest()[:32]}"


def _pip_install(python: Path, *arguments: str) -> None:
    # Without -I, a `pip.py` in the repository under check would run instead.
    pip = [sys.executable, "-I", "-m", "pip", "--python", str(python), "--disable-pip-version-check"]
    if subprocess.run([*pip, "install", "--quiet", "--no-compile", *arguments]).returncode:
        raise SystemExit("::error::Could not install docchecker-lint; see what pip reports in the step's log.")


def main(task: str) -> None:
    thorough = is_on("thorough")
    key = _key(thorough)
    folder = Path(os.environ["RUNNER_TEMP"], key)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if task == "plan":
        set_outputs(key=key, folder=folder, python=python)
        return
    venv.create(folder, clear=True, symlinks=os.name != "nt")
    if thorough and sys.platform == "linux":  # where the default build brings gigabytes of CUDA
        _pip_install(python, "--index-url", _CPU_TORCH, "torch")
    _pip_install(python, f"{_CHECKOUT}[fix]" if thorough else str(_CHECKOUT))


if __name__ == "__main__":
    main(sys.argv[1])
