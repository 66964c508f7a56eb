"""OpenSpiel's games; docs/openspiel.md describes them."""
