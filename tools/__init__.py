"""What the flows share: paths, reports, and the toolchain bootstrap."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
