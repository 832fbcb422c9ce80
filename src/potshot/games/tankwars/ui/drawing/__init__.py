"""How the field, the tanks and the items look. Play, the shop, the help and the miniature all use it."""
