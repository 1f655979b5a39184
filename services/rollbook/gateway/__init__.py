"""The HTTP and WebSocket gateway. `docs/http-api.md` describes what it serves."""
