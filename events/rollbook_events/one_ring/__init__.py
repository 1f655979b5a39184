"""The commands and events of The One Ring, a file a chapter."""
