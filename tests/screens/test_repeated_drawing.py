"""Busy frames may show parts of a game as the frame before did, but the picture soon catches up."""

from unittest import mock

import numpy as np
import pytest

from potshot.bench import scripts
from potshot.shell.recording import RepeatLimit


@pytest.mark.parametrize(
    ("title", "skipped"),
    [*(("5 ships, 90 torpedoes, 10 mines", frames) for frames in (200, 201, 202)), ("ten MIRVs at once", 136)],
)
def test_once_time_stops_the_picture_is_as_if_nothing_had_been_repeated(title, skipped, drive):
    repeats, repeated = RepeatLimit.repeats, []

    def noted(limit, canvas, *, busy):
        repeated.append(repeats(limit, canvas, busy=busy))
        return repeated[-1]

    def frame(seconds):
        player.app.frame(seconds)
        return np.array(player.picture())

    player = drive()
    script = scripts.HEAVIEST[title](player.app)
    for _ in range(skipped):
        next(script)
        player.app.frame(scripts.FRAME_SECONDS)
    with mock.patch.object(RepeatLimit, "repeats", noted):
        for _ in range(6):
            frame(scripts.FRAME_SECONDS)
        assert sum(repeated) >= len(repeated) / 3
        settled = [frame(0.0) for _ in range(3)][-1]
    with mock.patch.object(RepeatLimit, "repeats", lambda *_, busy: False):
        assert (frame(0.0) == settled).all()
