"""The certificate authorities that a user has named for pip, requests, curl or OpenSSL."""

import configparser
import os
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import certifi

from mathaudit.io.scratch import scratch_folder
from mathaudit.io.terminal import notify

_OPENSSL = "SSL_CERT_FILE"
_VARIABLES = _OPENSSL, "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT"


@contextmanager
def users_authorities() -> Iterator[None]:
    """Trust them all in the block, by the one variable that httpx and the Hub's clients read."""
    named = {name: os.environ.get(name) for name in _VARIABLES} | {"pip's `cert`": _pips_cert()}
    places = {Path(os.path.expanduser(place)): name for name, place in named.items() if place}  # noqa: PTH111
    if not places:
        yield
        return
    found = [_certificates(place, name) for place, name in places.items()]
    # Only OpenSSL's variable replaces the usual authorities: pip's bundle may be for one private index.
    if not (named[_OPENSSL] and found[0]):
        found += [Path(usual).read_bytes() for usual in (certifi.where(), _systems_bundle()) if usual]
    before = os.environ.get(_OPENSSL)
    with scratch_folder() as folder:
        (bundle := folder / "authorities.pem").write_bytes(b"\n".join(dict.fromkeys(found)))
        os.environ[_OPENSSL] = str(bundle)
        try:
            yield
        finally:
            del os.environ[_OPENSSL]
            os.environ.update({} if before is None else {_OPENSSL: before})


def _systems_bundle() -> str | None:
    path = ssl.get_default_verify_paths().openssl_cafile
    return path if Path(path).is_file() else None


def _certificates(place: Path, name: str) -> bytes:
    """Those of a file, or of a folder in OpenSSL's layout."""
    found = []
    for file in sorted(place.glob("*.[0-9]")) if place.is_dir() else [place]:
        with suppress(OSError):
            ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(file)
            found.append(file.read_bytes())
    if not found and not place.is_dir():
        notify(f"warning: {name} names {place}, which is not a readable file of PEM certificates")
    return b"\n".join(found)


def _pips_cert() -> str | None:
    config = configparser.RawConfigParser()
    for file in _pips_files():
        with suppress(configparser.Error, UnicodeError):
            config.read(file)
    sections = "install", "download", "global"
    return next(filter(None, (config.get(section, "cert", fallback=None) for section in sections)), None)


def _pips_files() -> list[Path]:
    """In the order of pip's manual, where the last one wins. pip has no API, and may not be installed."""
    variable, home = os.environ.get, Path(os.path.expanduser("~"))  # noqa: PTH111 (there may be no home)
    if (chosen := variable("PIP_CONFIG_FILE")) == os.devnull:
        return []
    if os.name == "nt":
        name, system = "pip.ini", [Path(variable("PROGRAMDATA", "C:/ProgramData"), "pip")]
        user = [home / "pip", Path(variable("APPDATA", home), "pip")]
    else:
        name, support = "pip.conf", "Library/Application Support/pip"
        system = [Path(folder, "pip") for folder in (variable("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")]
        system += [Path("/etc"), Path("/", support)]
        user = [home / ".pip", Path(variable("XDG_CONFIG_HOME") or home / ".config", "pip"), home / support]
    if chosen and Path(chosen).exists():
        return [*(folder / name for folder in (*system, Path(sys.prefix))), Path(chosen)]
    return [folder / name for folder in (*system, *user, Path(sys.prefix))]
