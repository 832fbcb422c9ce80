"""The laws of Tank Wars. `laws.TankWars` is the way in."""
