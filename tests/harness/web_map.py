"""Someone at the table's map, who touches its hexes."""

from math import sqrt

from playwright.sync_api import expect

_PITCH, _RADIUS = sqrt(3) / 2, 1 / sqrt(3)


class MapUser:
    """For a map of pointed hexes whose picture, if it has one, fills its grid."""

    def __init__(self, visitor, columns, rows):
        self.visitor, self.screen = visitor, visitor.screen
        self.canvas = visitor.page.locator(".map-frame canvas")
        self._size = columns + 0.5, (rows - 1) * _PITCH + 2 * _RADIUS

    def spots(self, *hexes):
        """Where those hexes are in the window, once the whole map is in sight."""
        self.screen.press("See the whole map")
        self.canvas.scroll_into_view_if_needed()
        box, (width, height) = self.canvas.bounding_box(), self._size
        scale = min(box["width"] / width, box["height"] / height)
        left = box["x"] + (box["width"] - width * scale) / 2
        top = box["y"] + (box["height"] - height * scale) / 2
        return [
            (left + (column + row % 2 / 2 + 0.5) * scale, top + (row * _PITCH + _RADIUS) * scale)
            for column, row in hexes
        ]

    def take(self, tool):
        self.screen.press(tool)
        expect(self.screen.button(tool)).to_have_attribute("aria-pressed", "true")
        return self

    def touch(self, *hexes, lift=True):
        """Taps one hex, or drags through several."""
        mouse, (first, *rest) = self.visitor.page.mouse, self.spots(*hexes)
        mouse.move(*first)
        mouse.down()
        for spot in rest:
            mouse.move(*spot, steps=3)
        if lift:
            mouse.up()
