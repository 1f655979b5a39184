"""The cards and forms of the chapters that any game may take."""
