"""Someone at the table's map, who touches its hexes."""

from math import sqrt

from playwright.sync_api import expect

_PITCH, _RADIUS = sqrt(3) / 2, 1 / sqrt(3)


class MapUser:
    """For a map of pointed hexes whose picture, if it has one, fills its grid."""

    def __init__(self, visitor, columns, rows):
        self.visitor, self.screen = visitor, visitor.screen
        self.canvas = visitor.page.locator(".map-frame canvas")
        self._device = visitor.page.context.new_cdp_session(visitor.page)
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
        """Taps one hex with a finger, or drags through several."""
        first, *rest = self.spots(*hexes)
        self._fingers("touchStart", first)
        for spot in rest:
            self._fingers("touchMove", spot)
        if lift:
            self.lift()

    def pinch(self, one, other):
        """Spreads two fingers from those hexes."""
        (x, y), held = self.spots(one, other)
        self._fingers("touchStart", held)
        self._fingers("touchStart", held, (x, y))
        self._fingers("touchMove", held, (x - 30, y - 30))
        self.lift()

    def lift(self):
        self._fingers("touchEnd")

    def _fingers(self, type, *spots):
        points = [{"id": id, "x": x, "y": y} for id, (x, y) in enumerate(spots)]
        self._device.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})
