"""libpq's TLS options, as contexts for asyncpg.

Left to itself, asyncpg fails when the home folder cannot be read, and never trusts the system's authorities.
"""

import os
import ssl
from collections.abc import Mapping
from typing import Literal

_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# As other drivers write them, in `ssl` or `sslmode`.
_OTHER_NAMES = {"true": "require", "1": "require", "no-verify": "require", "false": "disable", "0": "disable"}
_IN_HOME_FOLDER = {
    "sslrootcert": "root.crt",
    "sslcrl": "root.crl",
    "sslcert": "postgresql.crt",
    "sslkey": "postgresql.key",
}


def ways_to_connect(options: Mapping[str, str]) -> list[ssl.SSLContext | Literal[False]]:
    """Values for asyncpg's `ssl`, to be tried in order. `options` are those of the URL."""
    mode = options.get("sslmode") or options.get("ssl") or os.environ.get("PGSSLMODE") or "prefer"
    mode = _OTHER_NAMES.get(mode, mode)
    if mode not in _MODES:
        raise ssl.SSLError(0, f"sslmode must be one of {', '.join(_MODES)}")
    if mode == "disable":
        return [False]
    if _option(options, "sslrootcert") == "system":
        mode = "verify-full"
    context = _context(options, mode)
    if mode == "allow":
        return [False, context]
    return [context, False] if mode == "prefer" else [context]


def _context(options: Mapping[str, str], mode: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_alpn_protocols(["postgresql"])
    for end in ("minimum", "maximum"):
        if version := _option(options, f"ssl_{end[:3]}_protocol_version"):
            setattr(context, f"{end}_version", _tls_version(version))
    root = _file(options, "sslrootcert")
    if mode in ("allow", "prefer") or (mode == "require" and not root):
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    elif root in (None, "system"):
        # The name is checked even for verify-ca, since anyone can get a certificate from these.
        context.load_default_certs()
    else:
        context.check_hostname = mode == "verify-full"
        context.load_verify_locations(root)
    if revoked := _file(options, "sslcrl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    if own := _file(options, "sslcert"):
        context.load_cert_chain(own, _file(options, "sslkey"), lambda: options.get("sslpassword", ""))
    return context


def _tls_version(name: str) -> ssl.TLSVersion:
    try:
        return ssl.TLSVersion[name.replace(".", "_")]
    except KeyError:
        raise ssl.SSLError(0, f"there is no TLS version {name}") from None


def _option(options: Mapping[str, str], name: str) -> str | None:
    return options.get(name) or os.environ.get(f"PG{name.upper().replace('_', '')}")


def _file(options: Mapping[str, str], name: str) -> str | None:
    """The one that is named, or else libpq's usual one if it can be read."""
    given = _option(options, name)
    if given == "system":
        return given
    # Unlike pathlib's, these two raise nothing when there is no home folder or no way into it.
    file = os.path.expanduser(given or f"~/.postgresql/{_IN_HOME_FOLDER[name]}")  # noqa: PTH111
    if os.access(file, os.R_OK):
        return file
    if given:
        raise OSError(f"{name} names {file}, which is not there or may not be read")
    return None
