# Freezing, and recovering a log.
paths: {}
