"""How far scores fall from a benchmark to its variants or its twin. See docs/gap.md."""
