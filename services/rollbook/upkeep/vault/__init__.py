"""The journal as a vault: a ZIP file of Markdown notes and pictures, as Obsidian keeps them."""

from importlib.resources import files

WORDING = files(__name__) / "wording"


class LeftOut(Exception):
    """Something cannot be brought in. The phrase `vault.CAUSE` says why, with these `details`."""

    def __init__(self, cause: str, **details: object) -> None:
        self.cause, self.details = cause, details
