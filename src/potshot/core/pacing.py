"""What every loop that keeps time agrees on."""

MAX_CATCH_UP_SECONDS = 0.25
"""After a longer freeze the game carries on from where it was, instead of racing ahead."""
