"""TEMPORARY: the old name of `mod_checks`, until `ui` has switched."""

import sys

from roguesweeper.campaign import mod_checks
from roguesweeper.campaign.mod_checks import dealt_changes, unfair

__all__ = ["dealt_changes", "unfair"]
sys.modules[__name__] = mod_checks
