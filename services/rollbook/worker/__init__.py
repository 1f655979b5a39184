"""The worker: takes commands from the queues, applies the rules and appends to the logs."""
