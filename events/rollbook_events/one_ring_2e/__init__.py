"""The commands and events of The One Ring, second edition."""
