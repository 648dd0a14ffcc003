"""System programs that some tests need."""

import os
import shutil

import pytest


def need(*names):
    """The path of the first of these programs that is installed. In CI, none is a failure."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{names[0]} is not installed")
