"""A front-end's ways of using a gateway: requests, the WebSocket and the event stream."""

import json
import re
from contextlib import contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from harness.pictures import picture
from harness.sheets import figure
from harness.vaults import zipped
from harness.waiting import PATIENCE_SECONDS, until

OPERATOR_TOKEN = "the-operator-of-this-test"

_http = httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False, headers={"Connection": "close"})


def port_of(process):
    """The port on loopback that a service says it listens on."""

    def listening():
        assert process.poll() is None, process.output()
        return re.search(r'"host": "127.0.0.1", "port": (\d+)', process.output())

    return int(until(listening, "the service to listen")[1])


def start_gateway(installation, *flags, operator=OPERATOR_TOKEN):
    """A gateway process on a free port, with `http` added."""
    process = installation.start("gateway", "--port", 0, *flags, ROLLBOOK_OPERATOR_TOKEN=operator)
    process.port = port_of(process)
    process.http = f"http://127.0.0.1:{process.port}"
    return process


class Caller:
    """The holder of a token. A path that starts with no slash is one of the campaign's."""

    def __init__(self, http, token, campaign=None, token_id=None):
        self.http, self.token, self.campaign, self.token_id = http, token, campaign, token_id

    def via(self, http):
        return Caller(http, self.token, self.campaign, self.token_id)

    def url(self, path):
        return self.http + (path if path[0] == "/" else f"/v1/campaigns/{self.campaign}/{path}")

    def _headers(self, more):
        return ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (more or {})

    def request(self, method, path, headers=None, **how):
        return _http.request(method, self.url(path), headers=self._headers(headers), **how)

    def stream(self, method, path, headers=None, **how):
        return _http.stream(method, self.url(path), headers=self._headers(headers), **how)

    def get(self, path, **query):
        return self.request("GET", path, params=query or None)

    def read(self, path, **query):
        """The JSON of a request that must succeed."""
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def send(self, type, **fields):
        return self.request("POST", "commands", json={"type": type, **fields})

    def play(self, type, **fields):
        """The reply, which must be an acceptance."""
        response = self.send(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def invite(self, member=None, kind="member"):
        response = self.request("POST", "tokens", json={"kind": kind, "member": member})
        assert response.status_code == 201, response.text
        issued = response.json()
        return Caller(self.http, issued["token"], self.campaign, issued["id"])

    def take_seat(self):
        """The same caller, with what a new browser keeps in place of the token."""
        response = self.request("POST", "/seats/key", {"Cookie": ""})
        assert response.status_code == 200, response.text
        return Caller(self.http, response.json()["key"], self.campaign, self.token_id)

    def revoke(self, caller):
        assert self.request("DELETE", f"tokens/{caller.token_id}").status_code == 204

    @contextmanager
    def connect(self, **how):
        """A WebSocket on which nothing has been said."""
        url = self.url("socket").replace("http", "ws", 1)
        with connect(url, proxy=None, open_timeout=PATIENCE_SECONDS, **how) as connection:
            yield Socket(connection)

    @contextmanager
    def socket(self, **hello):
        """A WebSocket that is past its hello. `ready` holds the answer."""
        with self.connect() as socket:
            socket.say(type="hello", token=self.token, **hello)
            socket.ready = socket.next("ready")
            yield socket

    @contextmanager
    def events(self, headers=None, **query):
        """The items of the event stream, as an iterator that ends with it."""
        with self.stream("GET", "feed", headers, params=query) as response:
            assert response.status_code == 200, response.read()
            yield _items_in(response.iter_lines())


def _items_in(lines):
    for line in lines:
        if line.startswith("id: ") and (data := next(lines)):
            item = json.loads(data.removeprefix("data: "))
            assert item["seq"] == int(line.removeprefix("id: "))
            yield item


class Socket:
    def __init__(self, connection):
        self.connection, self.unread = connection, []

    def say(self, **message):
        self.connection.send(json.dumps(message))

    def command(self, type, **fields):
        self.say(type="command", command={"type": type, **fields})

    def next(self, type):
        """The next message of one type. Others stay in `unread`."""
        while not (found := next((m for m in self.unread if m["type"] == type), None)):
            self._receive()
        self.unread.remove(found)
        return found.get(type, found)

    def items(self, through):
        items = [self.next("item")]
        while items[-1]["seq"] < through:
            items.append(self.next("item"))
        return items

    def close_code(self):
        """Read to the end."""
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self._receive()
        return closed.value.rcvd.code if closed.value.rcvd else None

    def _receive(self):
        self.unread.append(json.loads(self.connection.recv(PATIENCE_SECONDS)))


class Seats:
    """A new campaign, with a caller for each of its members, a bot, a viewer and the operator."""

    def __init__(self, installation, http, token, game="one_ring", **creation):
        self.campaign = installation.campaign(game, **creation)
        self.id = self.campaign.id
        self.operator = Caller(http, token, self.id)
        self.gm = self.operator.invite("gm")
        self.ana, self.ben, self.sam = map(self.gm.invite, ["ana", "ben", "sam"])
        self.bot, self.viewer = self.gm.invite(kind="bot"), self.gm.invite(kind="viewer")


def refusal(response):
    """The status and the code of an error."""
    return response.status_code, response.json()["error"]["code"]


def names_in(route, campaign, **names):
    """What the route's path may name, in a campaign of Yôkai Sensô that has `kaede`."""
    usual = {"game": "yokai_senso", "character": "kaede", "score": "health", "seq": 1, "id": "none"}
    usual |= {"session": 1, "name": "rolls", "page": "inn", "map": "land"}
    known = usual | {"campaign": campaign} | names
    return {name: value for name, value in known.items() if f"{{{name}}}" in route.path}


def path_of(route, campaign, **names):
    path = route.path.format(**names_in(route, campaign, **names))
    return path + "?from=0" * path.endswith("/changes")


def body_of(route):
    """A body that the route accepts from that campaign's game master, as httpx takes one."""
    if route.handle.__name__ == "import_vault":
        return {"content": zipped({"Mill.md": "Flour."})}
    return {"content": picture()} if route.accepts else {"json": _json_for(route)}


def _json_for(route):
    return {
        "send_command": {"type": "dice.roll", "formula": "1d6"},
        "preview_command": {
            "type": "yokai_senso.check",
            "character": "kaede",
            "action": "atletismo",
        },
        "describe_forms": {"commands": [{"type": "yokai_senso.check", "character": "kaede"}]},
        "preview_arrivals": {
            "rollbook": "character",
            "format": 1,
            "game": "yokai_senso",
            "sheets": [figure()],
        },
        "preview_post": {"note": "**Hello**"},
        "keep_place": {"seq": 1},
        "reveal_secret_play": {},
        "change_notices": {"about": ["owed"]},
        "issue_token": {"kind": "viewer"},
    }.get(route.handle.__name__)
