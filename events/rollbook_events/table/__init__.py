"""The commands and events that every game shares."""
