"""Botzone's judges and bots; docs/botzone.md describes them."""
