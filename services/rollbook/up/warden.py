"""Ends the process group that it stands in, once `rollbook up` is gone, however that went.

Its standard input is a pipe from `up`, which the system closes even after a SIGKILL. It is run as
a script with no other imports, so that it costs next to nothing.
"""

import fcntl
import os
import signal
import sys
from pathlib import Path

GRACE_SECONDS = 4


def main(children_lock: str) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, lambda *_: os.killpg(0, signal.SIGKILL))
    with Path(children_lock).open() as held_by_children:
        sys.stdin.buffer.read()
        os.killpg(0, signal.SIGTERM)
        signal.alarm(GRACE_SECONDS)
        fcntl.flock(held_by_children, fcntl.LOCK_EX)


if __name__ == "__main__":
    main(sys.argv[1])
