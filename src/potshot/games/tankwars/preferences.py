"""Tank Wars' rows on the Settings screen. This is loaded before the first frame, so it imports no rules."""

from potshot.core.preferences import NAME_TAGS

PREFERENCES = (NAME_TAGS,)
