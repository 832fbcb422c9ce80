"""The rules of Tank Wars. Start at `engine.TankWars`."""
