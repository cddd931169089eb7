"""The error browser: one HTML page with the gold beside any two systems."""

from korcoref.compare.browser.page import write_browser

__all__ = ["write_browser"]
