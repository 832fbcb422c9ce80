"""Jobs on a machine that has threads and processes."""

from potshot.core.jobs import Jobs, SeparateBot


class ThreadedJobs(Jobs):
    def separate_bot(self, game: str, kind: str, seat: int, seed: int) -> SeparateBot:
        """In a process, since a thread cannot be stopped, and one long call in it would hold up every other."""
        from potshot.arena.bot_process import BotProcess  # not before the first frame
        from potshot.catalog import game_named

        process = BotProcess(game_named(game), kind)
        process.build(seat, seed)  # if that fails, so does its first thought
        return process
