"""A roll within a post, and a free roll's odds, on a phone."""

from playwright.sync_api import expect

from harness.web_table import PHONE, seated


def test_a_post_shows_its_roll_and_a_free_roll_its_odds(browser, seats):
    ana = seated(browser, seats.ana, **PHONE).turn_to("Chronicle")
    ana.composer.fill({"Tell the story": "I leap the gap [[1d20+5]] and land."})
    ana.composer.fill({"Table dice, if you rolled your own": "12"})
    ana.composer.submit()
    post = ana.entries("story.post")
    expect(post.locator(".story")).to_have_text("I leap the gap 1d20+5 = 17 and land.")
    expect(post.locator(".roll-result")).to_have_text("17")
    ana.post("Again [[2d6]]")
    expect(post.locator(".roll-result")).to_have_count(2)

    ana.composer.press("Roll dice")
    ana.dialog.fill({"Formula": "4d6dl"})
    ana.dialog.shows("4d6dl: 3 to 18, 12.2 on average.")
