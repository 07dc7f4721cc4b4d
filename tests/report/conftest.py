from tests.report.browsing import browser, page

__all__ = ["browser", "page"]
