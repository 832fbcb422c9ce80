"""Sharing out the making of images that change slowly, so that it does not all fall in one frame."""

from collections.abc import Collection, Mapping

LATE = 2.5
"""In periods. An image that is this old waits no longer."""


class RefreshSchedule:
    def __init__(self, periods: Mapping[str, float]) -> None:
        """For each image's name, the seconds after which it should be made anew."""
        self._periods = periods
        self._ages = dict.fromkeys(periods, LATE)

    def update(self, seconds: float) -> None:
        for name, period in self._periods.items():
            self._ages[name] += seconds / period

    def take(self, shown: Collection[str], *, busy: bool) -> list[str]:
        """Which to make now: those that are late, or else the oldest that is due, unless the frame is `busy`."""
        ages = self._ages = {name: age if name in shown else min(age, 1.0) for name, age in self._ages.items()}
        names = [name for name in shown if ages[name] >= LATE]
        if shown and not (names or busy) and ages[oldest := max(shown, key=ages.__getitem__)] >= 1:
            names = [oldest]
        ages.update(dict.fromkeys(names, 0.0))
        return names
