"""The default method: `pairs` scores pairs of documents, `groups` joins groups of them."""
