# The thesis puts Q-learning's larger weights down to its larger rate. Here it has the rate of GQ and PGQ.
based_on: mountain_car_author_stated
study: true
evaluations: 20
finalist_runs: 50
algorithms:
  q_rho: {alpha: 0.1}
  gq:
  pgq:
