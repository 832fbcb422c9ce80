"""What release 1 had, and so what its samples must use. Nothing is ever added: a later thing gets later samples."""

from tests.storage.seen_by_bots import ITEMS


def _names(text):
    return frozenset(text.split())


WEAPONS = frozenset(ITEMS[:18])
DEATHS = _names("fragments shatter starburst fireworks fountain fade meltdown")
FORMULAS = _names(
    "firepower maneuverability invulnerable_fins heat_shield hyperspace lob_shots null_gravity self_destruct"
)
COMPUTERS = {
    "spacewar": _names("drone cadet pilot ace"),
    "tankwars": _names("stupid lobber rifleman windless lobshoot twanger windmaster marshal"),
    "shadowbox": _names("novice solver"),
}
EVENTS = {
    "spacewar": _names(
        "round_start round_end fired destroyed fin_hit burst jumped arrived reincarnated misfired mines_returned "
        "parameter_set restarted"
    ),
    "tankwars": _names(
        "round_start turn_start fired bounced locked_on impact lost exploded cratered sparked crumbled landed hurt "
        "destroyed blew_up round_end bought"
    ),
    "shadowbox": _names("round_start hidden fired revealed round_end"),
}
USED = {
    "spacewar": {
        ("destroyed", "cause"): _names("torpedo mine sun hyperspace self_destruct"),
        ("round_end", "reason"): _names("last_survivor no_survivor no_torpedoes time_limit"),
        ("burst", "what"): _names("mine torpedo"),
        ("fired", "lobbed"): {False, True},
        ("order", "type"): _names("set_parameter restart attendance"),
        ("parameter_set", "name"): _names(
            "BTX BRX ANGMOM MNEUVR GG GDT MTCOLR TR2 ZOWRAD SCR NTORPS TTBMAX TRELOD LATNCY TLIFE ITV BEGINR HANDCP "
            "DAMHIT SURBEN KILLBN DIEPEN DOTEAM GSCORE CONS2 RSTARD FIXTIM DRONES"
        ),
    },
    "tankwars": {
        ("fired", "weapon"): WEAPONS,
        ("impact", "weapon"): WEAPONS,
        ("bought", "item"): frozenset(ITEMS),
        ("destroyed", "cause"): _names("blast laser cri dud fall explosion mass_kill"),
        ("blew_up", "manner"): DEATHS,
        ("locked_on", "system"): _names("h v"),
        ("bounced", "off"): _names("wall ceiling floor tank"),
        ("command", "type"): _names("fire buy"),
        ("order", "type"): _names("mass_kill attendance"),
    },
    "shadowbox": {
        ("command", "type"): _names("hide probe reveal continue take_hint"),
        ("order", "type"): {"end_match"},
        ("fired", "result"): _names("A R"),
    },
}
"""For a kind of event (or "command" or "order") and one of its fields, the values that must occur."""
SAVED_DURING = {
    "spacewar": _names("options countdown play hyperspace closing over"),
    "tankwars": {
        *_names("opening aiming whine crumble falling victory status shop finished"),
        *(f"flying, {weapon}" for weapon in WEAPONS - {"laser"}),
        *(f"flying, steered by {system}" for system in ITEMS[18:20]),
        *(
            f"blast, {blast}, {when} it digs"
            for blast in (*ITEMS[1:5], "hand_grenade", "meltdown", "death")
            for when in ("before", "after")
        ),
        *(f"chain, {weapon}" for weapon in ITEMS[6:11]),
        *(f"dirt, {weapon}" for weapon in ITEMS[13:17]),
        *(f"dying, {death}" for death in DEATHS),
        *("flying, guidance armed", "flying, off a tank", "beam, travelling", "beam, fading"),
        *("spray, explosive_dirt", "spray, fountain", "falling, dampened"),
    },
    "shadowbox": _names("hide search continue wait over"),
}
