"""What Rollbook is measured beside. Each plays the same rules, and keeps its states in memory."""
