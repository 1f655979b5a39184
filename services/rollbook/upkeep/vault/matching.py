"""Which page each note of a vault is, if it has been brought in before, and the title it gets."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import count

from rollbook.campaigns.journal.index import Index
from rollbook.upkeep.vault.archive import stem_of
from rollbook.upkeep.vault.notes import Note
from rollbook.upkeep.vault.pages import NO_TEXT, Known, texts_of
from rollbook_projections.table.page_links import name_of
from rollbook_rules.table.pages import numbered_id

_MOST_NAMESAKES = 20
_UNLINKABLE = str.maketrans("[]|#", "()  ")


async def matched(index: Index, notes: Mapping[str, Note], pages: list[Known]) -> dict[str, Known]:
    """By path. An exported note names its page. Any other is the importer's page that has, or once
    had, its title. Notes of one name are first given their folders' names too.
    """
    owner = None if index.is_master else index.member
    by_name, by_id = defaultdict[str, list[Known]](list), defaultdict[str, list[Known]](list)
    for page in pages:
        for id in (page.head.data.id, numbered_id(page.head.data.page)):
            by_id[id].append(page)
        for name in page.names if page.head.data.page.owner == owner else ():
            by_name[name].append(page)
    await _tell_apart(index, notes, by_name)

    def claims(note: Note) -> list[tuple[int, Known]]:
        """The lower the number, the stronger the claim."""
        name, stamp = name_of(note.title), note.stamp
        named = by_name.get(name, [])
        found = [(3 + (name_of(e.head.title) != name), e) for e in named[:_MOST_NAMESAKES]]
        for page in by_id.get(stamp.page, []) if stamp else ():
            if stamp and stamp.campaign == index.roster.campaign and stamp.wording in page.wordings:
                found.append((int(name not in page.names), page))  # A copy of the file has it too.
            elif any(page is each for each in named):
                found.append((2, page))
        return found

    ranked = [(*claim, path) for path, note in notes.items() for claim in claims(note)]
    matches, taken = dict[str, Known](), set[int]()
    for _, page, path in sorted(ranked, key=lambda e: (e[0], e[1].head.data.page.removed)):
        if path not in matches and page.head.data.number not in taken:
            matches[path] = page
            taken.add(page.head.data.number)
    return matches


def namesakes(notes: Mapping[str, Note]) -> dict[str, list[str]]:
    """The paths of each title. `Inn.md` is before `Inn 2.md`, as the older page is exported."""
    groups = defaultdict[str, list[str]](list)
    for path in sorted(notes, key=lambda path: (len(stem_of(path)), stem_of(path))):
        groups[name_of(notes[path].title)].append(path)
    return groups


async def _tell_apart(
    index: Index, notes: Mapping[str, Note], by_name: Mapping[str, list[Known]]
) -> None:
    """`Bree/Inn` and `Dale/Inn` become "Inn (Bree)" and "Inn (Dale)". A title that was given once
    is kept, though such a namesake has since come or gone.
    """
    groups = namesakes(notes)
    taken = set(groups)
    for name, paths in groups.items():
        folders = Counter(_folder(path) for path in paths)
        titles = {
            path: _with_folder(notes[path].title, path, in_full=folders[_folder(path)] > 1)
            for path in paths
            if not notes[path].stamp
        }
        new = [p for p, title in titles.items() if "/" not in p or name_of(title) not in by_name]
        plain = new[0] if len(paths) == 1 and new else next((p for p in new if "/" not in p), None)
        if len(paths) > 1 and new and name in by_name:
            wording = by_name[name][0].head.data.wording
            words = set((await texts_of(index, [wording])).get(wording, NO_TEXT).note.split())
            plain = max(new, key=lambda path: len(words & set(notes[path].words.split())))
        numbers = count(2)
        for path in (path for path in titles if path != plain):
            title = titles[path]
            while name_of(title) in taken:
                title = f"{titles[path]} {next(numbers)}"
            taken.add(name_of(title))
            notes[path].title = title


def _folder(path: str) -> str:
    return name_of(posixpath.basename(posixpath.dirname(path)))


def _with_folder(title: str, path: str, *, in_full: bool) -> str:
    folders = path.translate(_UNLINKABLE).split("/")[:-1]
    place = ", ".join(folders if in_full else folders[-1:])
    return f"{title[:120]} ({place[-70:]})" if place else title[:190]
