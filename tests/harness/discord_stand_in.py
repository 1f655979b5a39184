"""Discord's REST API and gateway on loopback, as far as its documentation says a bot needs them.

Run as a script, this starts a bot's file with discord.py pointed at a stand-in.
"""

import asyncio
import runpy
import sys
import threading
from itertools import count
from pathlib import Path

from aiohttp import web

BOT_TOKEN = "stand-in-token"
APPLICATION = "100"
EPHEMERAL = 1 << 6

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
DEFERRED_MESSAGE = 5
DISPATCH, HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK = 0, 1, 2, 10, 11


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


class Interaction:
    """`messages` are what the bot has said in answer, the original response first."""

    def __init__(self, id):
        self.id, self.callback, self.messages, self.thinking = id, None, [], False


class DiscordStandIn:
    def __init__(self):
        self.commands, self.identified, self.refusals = {}, False, []
        self._interactions, self._ids, self._sequence = {}, count(10**18), count(1)
        self._loop = asyncio.new_event_loop()

    def slash(self, user_id, name, *, focused=None, **options):
        declared = {each["name"]: each["type"] for each in self.commands[name]["options"]}
        given = [
            {"name": key, "type": declared[key], "value": value, "focused": key == focused}
            for key, value in options.items()
        ]
        data = {"id": self.commands[name]["id"], "name": name, "type": 1, "options": given}
        return self._interact(user_id, AUTOCOMPLETE if focused else COMMAND, data=data)

    def press(self, user_id, message, button):
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return self._interact(user_id, COMPONENT, data=data, message=message)

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._wait_for(self._serve())
        return self

    def __exit__(self, *_):
        self._wait_for(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _wait_for(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _interact(self, user_id, kind, **payload):
        id = str(next(self._ids))
        interaction = self._interactions[f"token-{id}"] = Interaction(id)
        payload |= {
            "id": id,
            "token": f"token-{id}",
            "type": kind,
            "version": 1,
            "application_id": APPLICATION,
            "guild_id": "200",
            "channel": {"id": "300", "type": 0, "name": "table", "position": 0},
            "member": {"user": user(user_id), "roles": [], "flags": 0},
            "attachment_size_limit": 10 * 2**20,
        }
        self._wait_for(self._dispatch("INTERACTION_CREATE", payload))
        return interaction

    async def _serve(self):
        app, webhook = web.Application(), "/api/v10/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.get("/", self._gateway),
                web.get("/api/v10/users/@me", self._me),
                web.get("/api/v10/oauth2/applications/@me", self._application),
                web.put("/api/v10/applications/{application}/commands", self._register),
                web.post("/api/v10/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._follow_up),
                web.patch(webhook + "/messages/@original", self._follow_up),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            message = frame.json()
            if message["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif message["op"] == IDENTIFY and message["d"]["token"] == BOT_TOKEN:
                session = {"session_id": "1", "resume_gateway_url": f"ws://{self.address}/"}
                await self._dispatch("READY", {"user": user(APPLICATION), "guilds": [], **session})
                self.identified = True
        return socket

    async def _dispatch(self, event, data):
        message = {"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        await self._socket.send_json(message)

    async def _me(self, request):
        if request.headers["authorization"] != f"Bot {BOT_TOKEN}":
            return self._refuse(401, 0, "401: Unauthorized")
        return _json(user(APPLICATION))

    async def _application(self, request):
        about = {"id": APPLICATION, "name": "Rollbook", "description": "", "icon": None}
        rights = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
        return _json({**about, **rights, "owner": user(1), "flags": 0})

    async def _register(self, request):
        for command in await request.json():
            ids = {"id": str(next(self._ids)), "application_id": APPLICATION}
            self.commands[command["name"]] = command | ids
        return _json(list(self.commands.values()))

    async def _callback(self, request):
        interaction = self._interactions[request.match_info["token"]]
        if interaction.callback:
            return self._refuse(400, 40060, "Interaction has already been acknowledged")
        interaction.callback = await request.json()
        interaction.thinking = interaction.callback["type"] == DEFERRED_MESSAGE
        return _json({"interaction": {"id": interaction.id, "type": COMMAND}})

    async def _follow_up(self, request):
        interaction, body = self._interactions[request.match_info["token"]], await request.json()
        if not interaction.callback:
            return self._refuse(404, 10015, "Unknown Webhook")
        if not _within_limits(body):
            return self._refuse(400, 50035, "Invalid Form Body")
        if interaction.thinking:  # The first message fills the deferred one, and keeps its flags.
            body["flags"] = interaction.callback.get("data", {}).get("flags", 0)
        interaction.thinking = False
        place = {"id": str(next(self._ids)), "channel_id": "300", "type": 20}
        interaction.messages.append({"flags": 0, **body, **place, "author": user(APPLICATION)})
        return _json(interaction.messages[-1])

    def _refuse(self, status, code, message):
        self.refusals.append(message)
        return _json({"code": code, "message": message}, status)


def buttons_of(message):
    return [button for row in message.get("components", []) for button in row["components"]]


def _within_limits(body):
    rows, buttons = body.get("components", []), buttons_of(body)
    return (
        0 < len(body["content"].strip().encode("utf-16-le")) <= 2 * 2000
        and len(rows) <= 5
        and all(len(row["components"]) <= 5 for row in rows)
        and all(len(each["label"]) <= 80 and len(each["custom_id"]) <= 100 for each in buttons)
        and len({each["custom_id"] for each in buttons}) == len(buttons)
    )


def _json(value, status=200):
    response = web.json_response(value, status=status)
    response.charset = None  # discord.py compares the whole content type
    return response


def _run_bot(address, file):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/")
    sys.addaudithook(_stay_on_loopback)
    sys.path[0] = str(Path(file).parent)
    runpy.run_path(file, run_name="__main__")


def _stay_on_loopback(event, args):
    """Should discord.py move those two settings, the test fails rather than call Discord."""
    if event == "socket.getaddrinfo" and args[0] not in ("127.0.0.1", b"127.0.0.1"):
        raise RuntimeError(f"the bot tried to look up {args[0]}")


if __name__ == "__main__":
    _run_bot(*sys.argv[1:])
