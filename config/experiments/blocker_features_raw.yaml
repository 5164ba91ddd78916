# ENATDAC's critic on the raw state vector.
based_on: blocker
study: true
race: {seeds: [1, 2, 4], keep: [10, 5], held_out: 4, margin: 0.005, widen: 4}  # other features change the rates' scale
algorithms:
  enatdac:
    state_features: raw
    alpha: {times: [0.25, 0.5, 1, 2, 4]}
    beta: {times: [0.25, 0.5, 1, 2, 4]}
