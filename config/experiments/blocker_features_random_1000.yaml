# ENATDAC's critic on 1000 random binary features. The paper does not say how many are 1; we take 20.
based_on: blocker
study: true
algorithms:
  enatdac:
    state_features: random
    feature_count: 1000
    feature_scale: [0.03, 0.1, 0.3, 1]
    alpha: {times: [0.5, 1]}
    beta: {times: [0.5, 1, 2]}
