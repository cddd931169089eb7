"""Park et al.'s head-pointer model."""
