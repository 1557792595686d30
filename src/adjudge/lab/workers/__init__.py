"""The processes, or the cluster, that fight the battles."""
