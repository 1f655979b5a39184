"""Following a log with its game's rules, as far as its entries allow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import msgspec
from msgspec import structs

from rollbook.audit.chain import Link, Opened
from rollbook.audit.coverage import Coverage
from rollbook.audit.decision import Understood, as_of_today, decide_again
from rollbook.audit.entry_index import EntryIndex
from rollbook.audit.faults import Broken
from rollbook.audit.revisions import Revisions
from rollbook_events import Command, Rejection
from rollbook_events.record import UnknownRules
from rollbook_events.revisions import Revision
from rollbook_events.table.commands import AmendStory, PostStory
from rollbook_events.table.maps import ShowMap
from rollbook_rules.table import maps
from rollbook_rules.table.campaign import Campaign, Scene, Table
from rollbook_rules.table.play import evolve
from rollbook_rules.table.rulebooks import Rulebooks
from rollbook_rules.table.scenes import scene_of


class Referee:
    """`campaign` is the state that the log gives. `coverage` says whether that is all of it."""

    def __init__(self, rulebooks: Rulebooks, index: EntryIndex) -> None:
        self._rulebooks = rulebooks
        self._index = index
        self._revisions = Revisions(rulebooks)
        self.campaign: Campaign | None = None
        self.coverage = Coverage()
        self._has_limited_play = False
        """Then who sees an answer, and what is played by default, can hang on a scene's members."""

    @property
    def present(self) -> Campaign | None:
        """The state, for as long as it keeps up with the log."""
        return self.campaign if self.coverage.goes_on else None

    def take(self, link: Link) -> Understood | None:
        """Gives the entry as its game reads it, if it can be read."""
        coverage = self.coverage
        coverage.reach(link.seq)
        if link.opened is None:
            coverage.withhold(link.seq, link.outline, in_rounds=self._is_in_rounds())
            if self.campaign:
                self.campaign.seq = link.seq
            return None
        revision = self._revisions.take(link.opened.body)
        try:
            if coverage.goes_on:
                return self._judge(link, link.opened, revision)
        except UnknownRules as error:
            coverage.stop(link.seq, "unknown_rules", str(error))
        except (Broken, msgspec.ValidationError) as error:
            if coverage.is_supposing:
                coverage.is_supposing = False
            elif isinstance(error, Broken):
                raise
            else:
                raise Broken("its events are not those of its game", str(error)) from None
        return self._read_only(link)

    def _is_in_rounds(self) -> bool:
        order = self.present.rulebook.turn_order if self.present else None
        return bool(self.present and order and order.round(self.present.game) is not None)

    def _read_only(self, link: Link) -> Understood | None:
        with suppress(UnknownRules, msgspec.ValidationError, Broken):
            if self.campaign:
                return self._read(self.campaign, link)
        return None

    def _read(self, campaign: Campaign, link: Link) -> Understood:
        record = self._rulebooks.read(campaign.rulebook.game, link.stored)
        try:
            command = self._rulebooks.logged_commands.read(bytes(record.body.command))
        except Rejection as rejection:
            raise Broken("the rules refuse its command", str(rejection)) from None
        if record.body.text_digest:  # A rule may ask whether there is a note, never what it says.
            command = structs.replace(command, note="…")
        return Understood(record, command)

    def _judge(self, link: Link, opened: Opened, revision: Revision) -> Understood | None:
        campaign = self.campaign or self._rulebooks.begin(opened.command.campaign, link.stored)
        book = campaign.rulebook
        if not book.can_decide(revision.game):
            self.campaign = self._try_todays_rules(campaign, link, revision)
            return self._read_only(link)
        entry = self._read(campaign, link)
        is_current = revision.game == book.revision.game
        events = opened.body.events if is_current else as_of_today(entry.record, book.house_rules)
        if opened.body.audience is not None and scene_of(entry.command):
            self._has_limited_play |= type(entry.command) not in (PostStory, AmendStory)
        if self.coverage.is_whole:
            self._decide_again(campaign, entry, revision, events)
        else:
            self._decide_without_posts(campaign, entry, revision, events)
        self.campaign = campaign
        return entry

    def _decide_without_posts(
        self, campaign: Campaign, entry: Understood, revision: Revision, events: Sequence[object]
    ) -> None:
        """Open play is held to the rules as ever. Other entries may rest on what was withheld."""
        record, command = entry
        audience = record.body.audience
        is_post = record.outline is not None and record.outline.kind == "post"
        try:
            with _scene_as_shown(campaign.table, command, audience):
                self._decide_again(campaign, entry, revision, events)
        except Broken:
            cited = command.cited_seq()
            shows_page = isinstance(command, PostStory) and command.page
            cites_withheld = cited and self._index.is_withheld(cited, record.seq)
            if (is_post and audience) or shows_page or cites_withheld:
                campaign.seq = record.seq
                self.coverage.excuse(record.seq, "withheld", "they rest on posts that are withheld")
            elif isinstance(command, ShowMap) or (audience and type(command) in maps.chapter.rules):
                campaign.seq = record.seq - 1
                evolve(campaign, record)
                self.coverage.excuse(record.seq, "withheld", "they rest on posts that are withheld")
            elif self._has_limited_play and (audience is not None or command.automatic):
                cause = f"entry {record.seq} may rest on who is in a scene, which is withheld"
                self.coverage.stop(record.seq, "withheld", cause)
            else:
                raise

    def _try_todays_rules(self, campaign: Campaign, link: Link, revision: Revision) -> Campaign:
        """The game lists no corrections that far back. What today's rules dispute is excused."""
        record = self._rulebooks.read(campaign.rulebook.game, link.stored)
        trial = self._rulebooks.thaw(campaign.id, self._rulebooks.freeze(campaign))
        try:
            events = as_of_today(record, trial.rulebook.house_rules)
            self._decide_again(trial, self._read(trial, link), revision, events)
        except Broken:
            rules, todays = record.body.rules, campaign.rulebook.name
            cause = f"written by the rules {rules}, and {todays} would decide otherwise"
            self.coverage.excuse(record.seq, "earlier_rules", cause)
        else:
            return trial
        try:
            evolve(campaign, record)
            campaign.game  # noqa: B018 (a play takes effect only when the present is asked for)
        except Exception as error:
            raise Broken("its events do not fit the campaign", repr(error)) from error
        return campaign

    def _decide_again(
        self, campaign: Campaign, entry: Understood, revision: Revision, events: Sequence[object]
    ) -> None:
        decide_again(campaign, entry, revision, events, self._index)
        self.coverage.decided += 1


@contextmanager
def _scene_as_shown(table: Table, command: Command, audience: list[str] | None) -> Iterator[None]:
    """A limited scene's opening and closing may be withheld. Then only this entry tells of it."""
    named, known = scene_of(command), table.scenes
    if named and audience is not None:
        scene, senders = known.get(named), {command.actor, *command.recipients()}
        is_public = scene is not None and scene.members is None
        fits = scene and scene.open and {*audience} <= {*(scene.members or ()), *senders}
        if not (is_public or fits):
            table.scenes = known | {named: Scene("", (*audience, *senders), 0)}
    try:
        yield
    finally:
        table.scenes = known
