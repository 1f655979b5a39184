"""How an installation is doing: its status, and each service's health, readiness and metrics."""
