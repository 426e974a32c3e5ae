"""A run's folder: the manifest, the bots that played, and the Parquet tables."""
