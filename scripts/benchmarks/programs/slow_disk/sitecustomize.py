"""With this folder on PYTHONPATH, each fsync takes 10 ms longer, as on a cheap disk."""

import os
import time
from typing import Any

_fsync = os.fsync


def _slow_fsync(fd: Any) -> None:
    _fsync(fd)
    time.sleep(0.010)


os.fsync = _slow_fsync
