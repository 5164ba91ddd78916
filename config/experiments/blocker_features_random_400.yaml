# ENATDAC's critic on 400 random binary features. The paper does not say how they are drawn.
based_on: blocker
study: true
race: {seeds: [1, 2, 4], keep: [10, 5], held_out: 4, margin: 0.005, widen: 4}  # other features change the rates' scale
algorithms:
  enatdac:
    state_features: random
    feature_count: 400
    feature_view: [0.15, 0.3, 0.6]
    feature_scale: [1, 2]
    alpha: {times: [0.25, 0.5, 1]}
    beta: {times: [1, 2]}
