"""The rules that both editions of The One Ring share."""
