"""The commands and events of `freeform`, in which a table lays out its own sheets."""
