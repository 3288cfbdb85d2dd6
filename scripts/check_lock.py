"""List the locked libraries that need a compiler, on each system and Python of docs/files.md. Needs uv.

Nothing is installed. uv lists each library's wheels, and their tags are matched as pip matches them.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).resolve().parents[1]
PYTHONS = (11, 12, 13, 14)
# Published only as source, but in pure Python.
PURE_SOURCES = {"connection-pool", "docopt"}
# The full package is not supported there, so what it lacks is listed without failing the check.
UNSUPPORTED = {("pyproject.toml", 14)}


def _linux(machine: str) -> list[str]:
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29))]


# The values of sys_platform, platform_system, os_name and platform_machine, then the tags of wheels that fit.
SYSTEMS = {
    "Linux, x86-64": ("linux Linux posix x86_64", _linux("x86_64")),
    "Linux, Arm": ("linux Linux posix aarch64", _linux("aarch64")),
    "macOS, Arm": ("darwin Darwin posix arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    "macOS, Intel": ("darwin Darwin posix x86_64", list(tags.mac_platforms((14, 0), "x86_64"))),
    "Windows, x86-64": ("win32 Windows nt AMD64", ["win_amd64"]),
}


def locked(project: str) -> list[dict[str, Any]]:
    command = ["uv", "pip", "compile", project, "--constraint", "requirements.lock", "--universal"]
    command += ["--python-version", f"3.{PYTHONS[0]}", "--format", "pylock.toml"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return tomllib.loads(done.stdout)["packages"]


def without_wheels(packages: list[dict[str, Any]], system: str, minor: int) -> Iterator[str]:
    names, platforms = SYSTEMS[system]
    keys = ("sys_platform", "platform_system", "os_name", "platform_machine")
    environment = dict(zip(keys, names.split(), strict=True))
    environment |= {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.9"}
    abi = f"cp3{minor}"
    fitting = {
        *tags.cpython_tags((3, minor), [abi], platforms),
        *tags.compatible_tags((3, minor), abi, platforms),
    }
    for package in packages:
        if package["name"] in PURE_SOURCES:
            continue
        if "marker" in package and not Marker(package["marker"]).evaluate(environment):
            continue
        wheels = (wheel.get("name") or wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", []))
        if all(fitting.isdisjoint(parse_wheel_filename(wheel)[3]) for wheel in wheels):
            yield f"{package['name']} {package['version']}"


def main() -> int:
    failed = False
    for project in ("pyproject.toml", "slim/pyproject.toml"):
        packages = locked(project)
        for system, minor in product(SYSTEMS, PYTHONS):
            missing = ", ".join(without_wheels(packages, system, minor))
            print(f"{project:21}{system:17}3.{minor}  {missing or 'ok'}")
            failed |= bool(missing) and (project, minor) not in UNSUPPORTED
    return failed


if __name__ == "__main__":
    sys.exit(main())
