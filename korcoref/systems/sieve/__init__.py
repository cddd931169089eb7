"""The rule system: passes in order of precision, each a small predicate on two mentions."""
