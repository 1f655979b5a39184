"""The relay: delivers campaigns' public entries to webhooks."""
