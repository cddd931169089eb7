"""The head linker, which `general` and `small` are made of. Start reading at network.py."""
