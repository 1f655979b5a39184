"""A container's health check: exit 0 if its service is ready. The image has no curl."""

import os
import sys
from http.client import HTTPConnection

port = os.environ.get("ROLLBOOK_METRICS_PORT") or os.environ["ROLLBOOK_PORT"]
connection = HTTPConnection("127.0.0.1", int(port), timeout=7)
try:
    connection.request("GET", "/readyz")
    status = connection.getresponse().status
except OSError as error:
    sys.exit(f"no answer on port {port}: {error}")
if status != 200:
    sys.exit(f"/readyz answered {status}")
