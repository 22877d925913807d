"""Where conda's or mamba's settings say that conda-forge is. pip reads its own."""

from __future__ import annotations

import os
from glob import glob
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError

CHANNEL = "conda-forge"

# In conda's order: a later one overrides an earlier.
_FOLDERS = (
    "/etc/conda",
    "/var/lib/conda",
    "$CONDA_ROOT",
    "$MAMBA_ROOT_PREFIX",
    "$XDG_CONFIG_HOME/conda",
    "~/.config/conda",
    "~/.conda",
)
_NAMES = (".condarc", "condarc", "condarc.d/*.y*ml", ".mambarc")
_PATTERNS = (
    *(f"{folder}/{name}" for folder in _FOLDERS for name in _NAMES),
    "~/.condarc",
    "~/.mambarc",
    *(f"$CONDA_PREFIX/{name}" for name in _NAMES),
    "$CONDARC",
    "$MAMBARC",
)


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(YAML(typ="safe").load(path) or {})
    except (YAMLError, TypeError, ValueError):
        raise ValueError(f"{path} is not a YAML table of conda's settings") from None


def _settings() -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for pattern in _PATTERNS:
        found = glob(os.path.expanduser(os.path.expandvars(pattern)))  # noqa: PTH111, PTH207
        for path in sorted(filter(Path.is_file, map(Path, found))):
            for key, value in _read(path).items():
                earlier = settings.get(key)
                if isinstance(value, dict) and isinstance(earlier, dict):
                    value = earlier | value
                elif isinstance(value, list) and isinstance(earlier, list):
                    value = value + earlier
                settings[key] = value
    for tool in ("CONDA", "MAMBA"):
        if alias := os.environ.get(f"{tool}_CHANNEL_ALIAS"):
            settings["channel_alias"] = alias
        if channels := os.environ.get(f"{tool}_CHANNELS"):
            settings["channels"] = channels.split(",")
    return settings


def conda_forge() -> str:
    """A mirror's address, or the channel's bare name if no setting gives one."""
    settings = _settings()

    def entry(table: str) -> Any:
        return (settings.get(table) or {}).get(CHANNEL)

    listed = (name.strip().rstrip("/") for name in settings.get("channels") or ())
    servers = (entry("custom_channels"), settings.get("channel_alias"))
    addresses = [
        *(entry("mirrored_channels") or ()),
        *(entry("custom_multichannels") or ()),
        *(address for address in listed if address.endswith(f"/{CHANNEL}")),
        *(f"{server.rstrip('/')}/{CHANNEL}" for server in servers if server),
    ]
    return os.path.expandvars(addresses[0]) if addresses else CHANNEL
