"""A whole installation in one file, and back. `docs/operating.md` gives the format."""
