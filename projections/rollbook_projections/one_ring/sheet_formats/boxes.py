"""How the online sheet stores its words."""

import re

from rollbook_projections import Words
from rollbook_projections.ring import boxes
from rollbook_projections.ring.boxes import HUMP, id_of

_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")


class Boxes(boxes.Boxes):
    def decoded(self, text: str) -> str:
        """Undoes JavaScript's `escape()`, whose codes are units of UTF-16."""
        units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text)
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def name_of(key: str, words: Words) -> str:
    """The catalogue's name for one of the program's ids, or else the id spelt as words."""
    spelt = HUMP.sub(" ", key).strip("()").capitalize()
    return words.catalogue["terms"].get(f"saved.{id_of(key)}", spelt)
