"""Games on CodinGame's engine; docs/platforms.md describes them."""
