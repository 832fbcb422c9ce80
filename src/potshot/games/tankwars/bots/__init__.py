"""The computers, from the weakest up."""

from potshot.core.bots import Opponent
from potshot.games.tankwars.bots.marshal import Marshal
from potshot.games.tankwars.bots.originals import Lobber, LobShoot, Rifleman, Stupid, Twanger, WindlessWit
from potshot.games.tankwars.bots.windmaster import WindMaster

OPPONENTS = (
    Opponent("stupid", "Mr. Stupid", "Fires anywhere at all. No threat.", Stupid),
    Opponent("lobber", "Lobber", "Walks his lobs in on you, unless the walls rebound.", Lobber),
    Opponent("rifleman", "Rifleman", "Shoots straight and hard at anyone above him. Hills stop him.", Rifleman),
    Opponent("windless", "Windless Wit", "Knows his physics, but has never heard of wind.", WindlessWit),
    Opponent("lobshoot", "Lob & Shoot", "Lobber when the walls are open, Rifleman when they rebound.", LobShoot),
    Opponent("twanger", "Twanger", "Banks his shots off the ceiling whenever there is one.", Twanger),
    Opponent("windmaster", "Wind Master", "Allows for the wind, but not for hills or walls.", WindMaster),
    Opponent("marshal", "Marshal", "Allows for everything, and shops well. Shoot first.", Marshal),
)
