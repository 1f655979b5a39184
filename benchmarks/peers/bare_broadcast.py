"""The least that a server can do: write whatever one socket sends to all the others."""

import asyncio
import sys

import uvloop


class Broadcast(asyncio.Protocol):
    def __init__(self, everyone: list[asyncio.Transport]) -> None:
        self._everyone = everyone

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._own = transport
        self._everyone.append(transport)

    def data_received(self, data: bytes) -> None:
        for transport in self._everyone:
            if transport is not self._own:
                transport.write(data)


async def serve(port: int) -> None:
    everyone: list[asyncio.Transport] = []
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: Broadcast(everyone), "127.0.0.1", port, backlog=2000)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
