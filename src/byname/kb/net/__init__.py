"""The only part of byname that reaches the network: `kb get` and `kb fetch`."""
