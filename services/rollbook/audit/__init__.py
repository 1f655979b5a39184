"""Checking a log: its chain, its dice, its rules and, on a server, the views drawn from it."""
