"""`rollbook relay`."""

from rollbook.cli.services import Work, endpoint_options, service


@service
@endpoint_options
def relay() -> Work:
    """Run a relay, which posts to webhooks. Several share the work."""
    from rollbook.relay import service

    return service.relay
