"""What the computers say."""

from typing import NamedTuple


class Remarks(NamedTuple):
    on_a_kill: tuple[str, ...]
    last_words: tuple[str, ...]


REMARKS = {
    "stupid": Remarks(("Was that me?", "I meant to do that."), ("Ooh, pretty.", "Did I win?")),
    "lobber": Remarks(("What goes up...", "Got your range."), ("One more try!", "I nearly had it.")),
    "rifleman": Remarks(
        ("Straight and true.", "Should have ducked."), ("Who put that hill there?", "No fair lobbing.")
    ),
    "windless": Remarks(("As calculated.", "Simple physics."), ("What wind?", "My sums were right!")),
    "lobshoot": Remarks(("High or low, I hit.", "Plan B works."), ("Out of plans.", "Wrong shot.")),
    "twanger": Remarks(("Off the cushion!", "Called it."), ("Bad bounce.", "Twang...")),
    "windmaster": Remarks(("A fair breeze.", "Blown away."), ("The wind has turned.", "An ill wind.")),
    "marshal": Remarks(("Dismissed.", "Next."), ("Well shot.", "I shall return.")),
}
