"""Schemas and references, generated from the structs that the code itself uses."""
