"""Reading what Foundry VTT's `tor2e` system exports."""
