"""The journal as one reader may see it: its index, its pages, and where each was mentioned."""
