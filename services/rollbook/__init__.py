"""Rollbook's processes and I/O."""
