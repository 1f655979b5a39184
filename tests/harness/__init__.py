"""What the tests are written with."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
