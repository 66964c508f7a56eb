"""Games on CodinGame's engine; docs/codingame.md describes them."""
