"""Botzone's judges and bots; docs/platforms.md describes them."""
