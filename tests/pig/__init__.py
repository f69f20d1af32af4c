"""A small game that exists only to prove the recipe in docs/architecture.md."""
