# ENATDAC with one sample serving both score estimates and the state features.
based_on: blocker
study: true
algorithms:
  enatdac: {reuse_samples: true}
