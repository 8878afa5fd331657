"""Marks for tests that need what Windows lacks."""

import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")
needs_symlinks = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets only administrators make symbolic links"
)
