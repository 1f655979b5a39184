"""What every game shares: members, sessions, dice, undo, and the engine that runs a rulebook."""
