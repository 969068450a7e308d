"""Who does what, and where: samples, queues, the roster and stations."""
