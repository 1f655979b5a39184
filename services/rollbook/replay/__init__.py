"""Reliving a campaign: its story in four formats, and looking back at its sheets."""
