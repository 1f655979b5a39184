"""The views and wording that every game shares."""
