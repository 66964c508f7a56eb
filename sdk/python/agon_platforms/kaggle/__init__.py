"""The games of kaggle-environments; docs/kaggle.md describes them."""
