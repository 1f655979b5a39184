"""What the commands and events of both editions of The One Ring are made of."""
