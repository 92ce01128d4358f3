"""Settings, errors, events, the database, the compute lease and the types that floors share."""
