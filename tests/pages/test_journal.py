"""The journal at the table: a game master at a desk, a player on a phone, and the overlay."""

from playwright.sync_api import expect

from harness.pictures import picture
from harness.web_table import PHONE, Part, seated


def test_a_page_is_written_shown_linked_edited_by_two_and_taken_back(browser, seats, watch):
    browser.tolerate(r"status of 404 .*/journal/")
    seats.gm.play("journal.write", page="plot", title="Reeve's plot", note="The mill burns.")
    gm, ana = seated(browser, seats.gm), seated(browser, seats.ana, **PHONE)
    overlay = watch(seats.viewer)
    ana.go("Journal").shows("There are no pages yet")

    gm.go("Journal").follow("New page")
    gm.screen.fill({"Title": "Reeve Osmund", "Person": True})
    gm.screen.fill({"Words": "He keeps the **toll**.\n\nHe knows [[Lifstan]] and [[Nobody]]."})
    gm.screen.fill({"For the game masters": "He fears silver. See [[Reeve's plot]]."})
    gm.choose_picture(gm.screen, "Add a picture", picture())
    gm.screen.fill({"Description of picture 1": "A bald man"})
    gm.screen.submit()
    gm.screen.press("Show to the table")
    gm.confirm()
    expect(overlay.locator(".handout")).to_contain_text("Reeve OsmundHe keeps the toll.")
    expect(overlay.locator(".handout img")).to_have_js_property("naturalWidth", 64)
    ana.screen.shows("Reeve Osmund")

    story = ana.turn_to("Chronicle").composer.field("Tell the story")
    story.press_sequentially("A boat, said [[ree")

    expect(ana.page.locator(".completions")).to_have_text("Reeve Osmund")
    story.press("Enter")
    expect(story).to_have_value("A boat, said [[Reeve Osmund]]")
    ana.composer.submit()
    expect(ana.entries("story.post")).to_have_count(2)
    ana.entries("story.post").last.get_by_role("link", name="Reeve Osmund").press("Enter")
    ana.screen.shows("A boat, said Reeve Osmund")
    ana.lacks("silver")

    gm.screen.follow("Edit")
    gm.screen.fill({"For the game masters": "He fears silver, and the moon."})
    hiding = gm.page.get_by_role("switch", name="Hide secrets")
    hiding.press("Enter")
    gm.screen.shows("He keeps the toll.")
    expect(gm.screen.locator.locator("textarea")).to_have_count(0)
    hiding.press("Enter")
    gm.screen.press("Discard the changes")
    gm.dialog.press("Discard the changes")

    gm.screen.press("Share")
    gm.dialog.fill({"Everyone": "Reads and edits"})
    gm.confirm()
    ana.screen.follow("Edit")
    gm.screen.follow("Edit")
    for visitor, old, new in ((ana, "**toll**", "bridge"), (gm, "[[Nobody]]", "a wolf")):
        words = visitor.screen.field("Words")
        words.fill(words.input_value().replace(old, new))
        visitor.screen.submit()
    for visitor in (ana, gm):
        visitor.screen.shows("He keeps the bridge.He knows Lifstan and a wolf.")
    ana.screen.press("Wordings")
    ana.dialog.locator.locator("summary").last.press("Enter")
    ana.dialog.shows("toll")
    ana.dialog.press("Bring this wording back")
    gm.screen.shows("He keeps the toll.")

    gm.screen.press("Remove")
    ana.screen.shows("There is no such page in your journal.")
    gm.screen.press("Erase for good")
    gm.dialog.press("Erase for good")
    expect(overlay.locator(".handout")).to_have_count(0)
    ana.turn_to("Chronicle").chronicle.shows("These words were erased.")
    for visitor in (ana, gm):
        visitor.lacks("rolled blind")
        visitor.go("Receipts").shows("The chain is intact")
        expect(visitor.screen.locator.locator("> .stack").first).to_be_empty()
    assert not any(word in frame for frame in ana.heard for word in ("silver", "plot"))


def test_a_link_unmasks_nobody_and_the_journal_keeps_a_search_and_says_who_reads(browser, seats):
    seats.ana.play("journal.write", page="notes", title="Osmund", note="* [x] A kind man.")
    seats.ana.play("journal.write", page="diary", title="Diary", note="Rain.")
    seats.gm.play("story.post", note="Enter [[Osmund|a masked man]].", markdown=True)
    seats.ana.play("story.post", note="I miss [[Osmund|my friend]].", markdown=True)
    ana = seated(browser, seats.ana)
    ana.chronicle.follow("a masked man")
    ana.dialog.follow("Write it")
    expect(ana.screen.field("Title")).to_have_value("a masked man")
    ana.chronicle.follow("my friend")
    ana.screen.shows("☑ A kind man.")

    ana.screen.follow("Journal")
    ana.screen.fill({"Search the journal": "rain"}).lacks("Osmund")
    ana.screen.follow("Diary")
    ana.screen.follow("Edit")
    ana.screen.shows("only its player and the game masters")
    seats.gm.play("journal.share", page="diary", everyone=True)
    ana.screen.shows("its readers see what you save")
    ana.screen.press("Discard the changes")
    ana.screen.follow("Journal")
    expect(ana.screen.field("Search the journal")).to_have_value("rain")
    ana.screen.shows("Note · public")


def test_a_link_to_no_page_is_sent_without_its_name_and_the_receipts_agree(browser, seats):
    ana, ben = seated(browser, seats.ana), seated(browser, seats.ben)
    ana.post("I saw [[The Traitor|a shadow]].")
    ben.chronicle.follow("a shadow")
    ben.dialog.shows("Write it")
    assert not any("raitor" in frame for frame in ben.heard)
    ana.go("Receipts").shows("The chain is intact")
    expect(ana.screen.locator.locator("> .stack").first).to_be_empty()


def test_a_search_lists_pages_and_waits_for_none_of_an_earlier_search(browser, seats):
    seats.gm.play("journal.write", page="ferry", title="The ferry", note="It is slow.")
    gm, held = seated(browser, seats.gm), []
    gm.page.route(
        lambda url: "/journal?" in url and "q=mill" in url, lambda route: held.append(route)
    )
    gm.press("Search the story")
    search = Part(gm.page.get_by_role("search"))
    search.fill({"Words to find": "mill"}).submit()
    search.shows("Nothing was found.")
    search.fill({"Words to find": "slow"}).submit()
    search.shows("In the journal:The ferry")
    held.pop().continue_()
