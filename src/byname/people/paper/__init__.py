"""The method of Zanoli, Corcoglioniti and Girardi (2011)."""
