"""The maps of a replay's page, each with the company's road through the story."""

from collections import defaultdict
from typing import Any

from msgspec import to_builtins

from rollbook.campaigns.maps import drawn
from rollbook.replay.page.gallery import Gallery
from rollbook.replay.story import Step, Story
from rollbook_projections.table.map_rows import RoadEvent
from rollbook_projections.table.map_view import road_step


class Atlas:
    """The maps are today's, as portraits are. Only those that were travelled on are given."""

    def __init__(self, story: Story, gallery: Gallery) -> None:
        self._story = story
        self._gallery = gallery
        self._roads = defaultdict[str, list[dict[str, Any]]](list)

    def follow(self, step: Step) -> None:
        for event in step.events:
            if isinstance(event, RoadEvent):
                taken = to_builtins(road_step(step.seq, event, self._story.words))
                self._roads[event.map].append(taken | {"undone_by": step.undone_by})

    async def maps(self) -> list[dict[str, Any]]:
        story, source, found = self._story, self._story.source, []
        for id, map in source.roster.maps_of(source.reader).items():
            view = await drawn(
                source.games, source.roster, source.reader, map, source.map_rows, story.words
            )
            before = [each for each in view.road if each.seq < story.first]
            if road := before + [each for each in self._roads[id] if each["seq"] > map.since]:
                picture = view.picture and await self._gallery.address(view.picture)
                layer = None if picture else next(iter(view.layers), None)
                found.append({"layout": map.layout, "url": picture, "layer": layer, "road": road})
        return found
