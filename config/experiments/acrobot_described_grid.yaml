# The author's Acrobot at the stated settings, changed only to the feature grid that the thesis's text describes.
based_on: acrobot_author_stated
study: true
evaluations: 20
finalist_runs: 50
algorithms:
  q_rho: &described
    grid:
      low: [-3.141592653589793, -3.141592653589793, -12.566370614359172, -28.274333882308138]
      high: [3.141592653589793, 3.141592653589793, 12.566370614359172, 28.274333882308138]
      bins: [12, 12, 14, 14]
  gq: *described
  pgq: *described
