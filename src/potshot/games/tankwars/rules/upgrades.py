"""Bringing what older rules versions stored up to date. Each step keeps its own copy of the names that it needs."""

from typing import Any

from potshot.core.upgrades import Upgrade, UpgradeContext

_VERSION_1_ITEMS = (  # noqa: SIM905
    "lead_ball incinerator incinerator_2 nuke_20k nuke_5m laser cri_4_d cri_8_nd cri_8_d cri_20_nd cri_20_d "
    "hand_grenade sonic_blaster dirt_ball dirt_2 pressured_dirt high_pressure_dirt explosive_dirt "
    "h_guidance v_guidance shield dampener"
).split()
_VERSION_1_EFFECTS = ("beam", "blast", "dirtball", "spray", "chain", "whine")
_VERSION_1_GRENADE_RADIUS = 2


def _state_from_version_1(state: Any, match: UpgradeContext) -> Any:
    """Version 1 had a list of 22 counts for a stock, and kept its one shell or effect in the phase. It had no modes."""
    for tank in state["tanks"]:
        counts = zip(_VERSION_1_ITEMS, tank.pop("stock"), strict=True)
        tank["inventory"] = sorted([name, count] for name, count in counts if count != 0)
        tank["team"] = None
    state |= {"walls": "rebound" if state.pop("rebound") else "open", "volley": [], "locked": [], "blame": []}
    phase, owner = state["phase"], state["turn"]
    state["shells"], state["effects"] = [], []
    if phase["type"] == "flying":
        shell = phase["shell"]
        shell["guidance"] = [system for system in ("v_guidance", "h_guidance") if shell.pop(system)]
        shell |= {"weapon": state["tanks"][owner]["weapon"], "owner": owner, "counter": 0}
        state["shells"].append(shell | {"trail": phase["trail"], "tick": phase["tick"]})
    elif phase["type"] in _VERSION_1_EFFECTS:
        if phase["type"] == "blast":
            phase["spare_hull"] = int(phase["radius"] == _VERSION_1_GRENADE_RADIUS)
        state["effects"].append({"tick": 0, **phase, "owner": owner})
    if state["shells"] or state["effects"]:
        state["phase"] = {"type": "firing"}
    return state


UPGRADES = {1: Upgrade(state=_state_from_version_1)}
