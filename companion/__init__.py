"""Paper Crown: a companion for game nights played with real cards."""

import sys

from companion._released.finder import MovedNames

sys.meta_path.insert(0, MovedNames())
