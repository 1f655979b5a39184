"""Folding logs into states and views: the service that stores them, and how they are read."""
