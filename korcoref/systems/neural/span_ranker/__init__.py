"""Lee et al.'s span rankers, e2e and c2f."""
