"""OpenSpiel's games; docs/platforms.md describes them."""
