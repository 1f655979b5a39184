"""Heroes and adversaries as Foundry VTT's `tor2e` system exports them."""
