"""`functools.cached_property`, without the lock that Python 3.11 takes for every first reading.

The lock costs a twentieth of the time that dealing an island takes. Python 3.12 dropped it.
"""

import sys
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:
    import functools

    class _Unlocked(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = vars(instance)[self.attrname] = self.func(instance)
            return value

    cached_property = _Unlocked
