"""The options of Tank Wars, in the order and under the labels of the original's main menu, and then our own."""

from potshot.core.options import Choice, Flag, OptionSet, Preset, Values, Whole
from potshot.core.teams import NO_TEAMS, TeamsOption
from potshot.games.tankwars.rules.landscape import WIND_RANGES
from potshot.games.tankwars.rules.rounds import BACKGROUNDS
from potshot.games.tankwars.rules.state import MAX_ROUNDS

SOUND, GAME, PACE, MODES = "Sound", "Game", "Pace", "New ways to play"

TEAMS = TeamsOption(
    "teams",
    "Teams",
    "Team-mates win together. Harming one earns nothing, and killing one costs 1,000.",
    NO_TEAMS,
    group=MODES,
)


class _Options(OptionSet):
    def check(self, values: Values, seats: int) -> None:
        TEAMS.check(values["teams"], seats)


OPTIONS = _Options(
    [
        Flag("sound", "Sound Effects", "Every sound, the menus' too. Ctrl-S switches them in play.", True, group=SOUND),
        Flag("fly_sound", "Fly Sound Effects", "Shells whistle as they fly, higher as they climb.", False, group=SOUND),
        Whole(
            "crumble",
            "Crumbling Hills",
            "The chance that loose earth falls after a shot. At 0% it hangs in the air.",
            50,
            0,
            100,
            step=5,
            unit="%",
            group=GAME,
        ),
        Choice(
            "rebound",
            "Rebounding Walls",
            "Shots bounce off all four edges. Random decides anew each round; the edges are purple when they do.",
            "random",
            ("yes", "no", "random"),
            group=GAME,
        ),
        Flag("visible_shot", "Visible Shot", "With No, nobody sees a shot until it lands.", True, group=GAME),
        Flag("shot_trace", "Shot Trace", "Shots leave a trail, which helps with the next one.", True, group=GAME),
        Choice(
            "background",
            "Background",
            "A is stars, B bars, C circles, D rays and E blue sky. Random picks one each round.",
            "random",
            ("none", "random", *BACKGROUNDS),
            group=GAME,
        ),
        Whole(
            "rounds",
            "Games per Set",
            "How many rounds to play. A longer set leaves time to earn the big weapons.",
            10,
            1,
            MAX_ROUNDS,
            group=GAME,
        ),
        Flag(
            "tanks_fall",
            "Tanks Fall Down",
            "A tank with no ground under it drops and is hurt. With No, it hovers.",
            True,
            group=GAME,
        ),
        Flag(
            "explosions_kill",
            "Explosions Kill",
            "A dying tank can harm its neighbours. Either way, it can dig the ground from under them.",
            True,
            group=GAME,
        ),
        Flag(
            "computers_buy",
            "Computers Can Buy",
            "Computers spend their winnings in the shop. No is kinder to beginners.",
            True,
            group=GAME,
        ),
        Whole(
            "palette_speed",
            "Palette Speed",
            "Slows the background's moving colours: 0 is the fastest.",
            0,
            0,
            999,
            step=5,
            group=GAME,
        ),
        Choice(
            "wind",
            "Wind",
            "Up to 10, 50 or 150 mph for a round, with now and then a gust many times as strong.",
            "normal",
            tuple(WIND_RANGES),
            group=GAME,
        ),
        Flag("palette_rotation", "Palette Rotation", "With No, the background stands still.", True, group=PACE),
        Whole(
            "speed",
            "Aiming Delay",
            "An extra pause between repeats of a held aiming key: 0 is the fastest.",
            0,
            0,
            9999,
            step=5,
            unit=" ms",
            group=PACE,
        ),
        Whole(
            "fall_delay",
            "Fall Delay",
            "A pause between the steps of a tank's fall, so that you can watch it go.",
            0,
            0,
            99999,
            step=10,
            unit=" ms",
            group=PACE,
        ),
        Choice(
            "turns",
            "Turns",
            "Together, everyone aims and then all the shells fly at once.",
            "in_order",
            ("in_order", "together"),
            group=MODES,
        ),
        Choice(
            "arsenal",
            "Arsenal",
            "Extended adds eight items, from the MIRV and napalm to fuel for driving.",
            "classic",
            ("classic", "extended"),
            group=MODES,
        ),
        Choice(
            "walls",
            "Walls",
            "Shells wrap round, or bounce back slower (sticky) or faster (springy). Classic follows Rebounding Walls.",
            "classic",
            ("classic", "wrap", "sticky", "springy", "random"),
            group=MODES,
        ),
        TEAMS,
        Whole(
            "start_money",
            "Starting Money",
            "What everyone has to spend, in a shop before the first round.",
            0,
            0,
            step=5000,
            group=MODES,
        ),
        Whole(
            "round_pay",
            "Pay per Round",
            "What everyone is paid after each round, win or lose.",
            0,
            0,
            step=1000,
            group=MODES,
        ),
    ],
    [
        Preset("Classic", "Ten rounds, as the original starts."),
        Preset(
            "Beginner",
            "Three rounds in a light wind, with no rebounds and no shop for the computers.",
            {"rounds": 3, "wind": "low", "rebound": "no", "computers_buy": False},
        ),
        Preset("Cartoon", "Earth and tanks hang in mid-air.", {"crumble": 0, "tanks_fall": False}),
        Preset("Landslide", "All loose earth falls, in a high wind.", {"crumble": 100, "wind": "high"}),
        Preset("Blind Pinball", "Unseen shots bounce off every wall.", {"rebound": "yes", "visible_shot": False}),
        Preset(
            "Party",
            "Five rounds in which everyone fires at once, everyone shops, and the walls keep changing.",
            {
                "rounds": 5,
                "turns": "together",
                "arsenal": "extended",
                "walls": "random",
                "start_money": 15000,
                "round_pay": 6000,
            },
        ),
    ],
)
