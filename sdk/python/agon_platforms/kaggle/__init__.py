"""The games of kaggle-environments; docs/platforms.md describes them."""
