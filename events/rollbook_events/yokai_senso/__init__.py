"""The commands, events and house rules of Yôkai Sensô, a game by Dan Gordillo."""
