"""One module for each file format; `reading` and `writing` choose among them."""
