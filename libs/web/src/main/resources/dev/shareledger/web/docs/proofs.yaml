# Exports, checkpoints and proofs.
paths: {}
