"""Chapters that a game takes by listing them in its rulebook."""
