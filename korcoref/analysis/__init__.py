"""What systems read: heads, extents, dependency labels, quotations and features."""
