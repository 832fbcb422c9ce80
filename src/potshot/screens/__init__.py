"""The screens that all games share. One opens another through the Navigator, which `routes` puts together."""
