"""Remakes the pictures in docs/images. With names, such as `overlay party`, it makes only those."""

import os
import sys

from environment import ROOT, hand_over, prepare

prepare("test")
os.chdir(ROOT)
hand_over(str(ROOT / "scripts" / "pictures.py"), *sys.argv[1:])
