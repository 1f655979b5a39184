"""`peak_of.py OUTPUT COMMAND…` runs a command and prints its peak memory.

A child's peak starts from its parent's size, so the parent must be a small process of its own.
"""

import resource
import subprocess
import sys
from pathlib import Path

with Path(sys.argv[1]).open("wb") as output:
    subprocess.run(sys.argv[2:], check=True, stdout=output)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
