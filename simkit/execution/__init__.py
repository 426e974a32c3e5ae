"""Playing chunks of games on threads or a cluster, behind one `Executor`."""
