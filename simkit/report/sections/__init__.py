"""The sections of a run's report. Each yields nothing where the run has nothing to say."""
