"""Someone at the web table. They use the keyboard, and find controls as a screen reader does."""

import json
from functools import partial

from playwright.sync_api import expect

from harness.waiting import until

PHONE = {"width": 390, "height": 800, "has_touch": True}


def _settled_kind(field):
    """Its tag, once the gateway has answered its form: until then the field may be replaced."""
    return field.evaluate(
        "it => it.isConnected && !it.form?.querySelector('.advice[aria-busy]') && it.tagName"
    )


class Part:
    """A part of the page: a form, a dialog, a card, or all of it."""

    def __init__(self, locator):
        self.locator = locator

    def button(self, name):
        return self.locator.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).press("Enter")

    def follow(self, name):
        self.locator.get_by_role("link", name=name).press("Enter")

    def field(self, label):
        return self.locator.get_by_label(label, exact=True).filter(visible=True)

    def fill(self, values):
        """By label: what to type, an option to select, or `True` for a box or a chip."""
        for label, value in values.items():
            field = self.field(label)
            kind = until(partial(_settled_kind, field), label)
            if value is True:
                field.press("Space")
            elif kind == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        return self

    def group(self, name):
        return Part(self.locator.get_by_role("group", name=name, exact=True))

    def item(self, name):
        return Part(self.locator.get_by_role("listitem", name=name, exact=True))

    def add_row(self, values):
        self.locator.locator("> button").press("Enter")
        return Part(self.locator.locator("> ol > li").last).fill(values)

    def row(self, index):
        return Part(self.locator.locator("> ol > li").nth(index))

    def submit(self):
        self.locator.locator("[type=submit]").filter(visible=True).press("Enter")

    def refusal_at(self, label):
        """Waits until a field is marked as at fault. Gives the refusal that it is described by."""
        field = self.field(label)
        expect(field).to_have_attribute("aria-invalid", "true")
        return Part(self.locator.locator(f"#{field.get_attribute('aria-describedby')}"))

    def shows(self, text):
        expect(self.locator).to_contain_text(text)

    def lacks(self, text):
        expect(self.locator).not_to_contain_text(text)


class Folded(Part):
    """A part that keeps some of its controls behind a line that opens."""

    def unfold(self):
        lines = self.locator.locator("[aria-expanded=false], details:not([open]) > summary")
        while lines.filter(visible=True).count():
            lines.filter(visible=True).first.press("Enter")
        return self

    def reach(self, role, name):
        """The control, once it is there, and in sight."""
        exact = isinstance(name, str)
        control = self.locator.get_by_role(role, name=name, exact=exact, include_hidden=True)
        control.first.wait_for(state="attached")
        if not control.first.is_visible():
            self.unfold()
        return self.locator.get_by_role(role, name=name, exact=exact)

    def press(self, name):
        self.reach("button", name).press("Enter")


class Menu(Folded):
    """Each of its controls is named by a label, which a count of unread entries may follow."""

    def choice(self, label):
        named = self.locator.page.get_by_text(label, exact=True)
        return self.locator.locator("a, button").filter(has=named)

    def button(self, label):
        self.choice(label).wait_for(state="attached")
        if not self.choice(label).is_visible():
            self.unfold()
        return self.choice(label)

    def press(self, label):
        self.button(label).press("Enter")


class Visitor(Part):
    """`heard` is every frame that the page's sockets received."""

    def __init__(self, browser, url=None, **how):
        self.page = browser.open(**how)
        super().__init__(self.page.locator("body"))
        self.heard = []
        self.page.on("websocket", self._listen)
        self.dialog = Part(self.page.get_by_role("dialog"))
        self.screen = Part(self.page.locator(".screen:visible"))
        self.company = Part(self.page.locator(".company"))
        self.chronicle = Part(self.page.locator(".entries"))
        self.composer = Part(self.page.locator(".composer"))
        self.pending = Folded(self.page.locator(".pending"))
        self.threads = Menu(self.page.locator(".threads"))
        self.navigation = Menu(self.page.locator(".navigation"))
        self.news = Part(self.page.locator(".news"))
        if url:
            self.page.goto(url)

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.heard.append(frame))

    def rolls_heard(self):
        items = [frame["item"] for frame in map(json.loads, self.heard) if "item" in frame]
        lines = [line for item in items for line in item.get("lines", [])]
        return {line["roll"]["what"] for line in lines if "roll" in line}

    def go(self, place):
        """News can move a place out of "More" just as it is pressed, and then it takes another."""
        choice = self.navigation.choice(place)

        def is_taken():
            self.navigation.press(place)
            return choice.evaluate("link => link.href === location.href")

        until(is_taken, place)
        expect(choice).to_have_attribute("aria-current", "page")
        return self.screen

    def turn_to(self, pane):
        """On a phone, where the panes take turns. "Play" is one's own sheet, or else the table."""
        if pane == "Play":
            first = self.navigation.locator.locator("a[href*='/sheet/'], a[href$='/table']").first
            pane = first.text_content()
        self.go(pane)
        return self

    def read(self, thread):
        self.threads.press(thread)
        expect(self.threads.choice(thread)).to_have_attribute("aria-pressed", "true")
        return self.chronicle

    def post(self, words, options=None):
        """Writes in the thread in view, and waits until the post is accepted."""
        field = self.composer.locator.locator("textarea")
        field.fill(words)
        self.composer.fill(options or {})
        self.composer.submit()
        expect(field).to_be_empty()

    def choose_picture(self, part, button, content, name="map.png"):
        with self.page.expect_file_chooser() as chooser:
            part.press(button)
        chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})

    def confirm(self, values=None):
        """Fill in the open dialog and send it. It closes only if the command is accepted."""
        self.dialog.fill(values or {}).submit()
        answered = "dialog .refusal:not(:empty), body:not(:has(dialog))"
        self.page.locator(answered).wait_for(state="attached")
        assert self.page.locator("dialog .refusal").all_inner_texts() == []

    def choose_language(self, settings, language):
        self.press(settings)
        self.dialog.fill({language: True})
        expect(self.dialog.locator).to_have_count(0)

    def moves_of(self, name, *, when):
        """Picks someone on the combat board. That lasts a turn, so it waits for the one meant."""
        self.screen.shows(when)
        self.screen.item(name).locator.get_by_role("button").press("Enter")
        return self.screen.group(f"Moves of {name}")

    def entry(self, reply):
        return Part(self.chronicle.locator.locator(f'[data-seq="{reply["seq"]}"]'))

    def entries(self, type):
        return self.chronicle.locator.locator(f'[data-type="{type}"]')


def seated(browser, caller, path="", **how):
    """The holder of a token, once their table is drawn."""
    visitor = Visitor(browser, f"{caller.http}/#token={caller.token}", **how)
    visitor.page.locator(".sitting[data-pane]").wait_for()
    if path:
        visitor.page.goto(f"{caller.http}/#/{caller.campaign}/{path}")
    return visitor


def returning(browser, caller):
    """Someone who has missed something, on a phone: they land in the chronicle."""
    visitor = Visitor(browser, f"{caller.http}/#token={caller.token}", **PHONE)
    visitor.threads.locator.wait_for()
    return visitor
