"""Moved."""

from rollbook_rules.ring.dice import *  # noqa: F403
