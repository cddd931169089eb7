"""Making an encoder over morpheme/POS subwords, or training an existing one further."""
