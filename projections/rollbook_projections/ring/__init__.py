"""The views, wording and page controls that both editions of The One Ring share."""

from importlib.resources import files

WORDING = files(__name__) / "wording"
KITS = {"ring": files(__name__) / "kit"}
