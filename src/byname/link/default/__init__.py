"""The default method, which links each name in the light of its thread. See docs/linking.md."""

from byname.link.default.method import link_thread

__all__ = ["link_thread"]
