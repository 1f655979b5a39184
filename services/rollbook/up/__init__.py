"""`rollbook up`: every service, and a Redis server if need be, as child processes."""
