# ENATDAC's critic on 400 random binary features. The paper does not say how they are drawn.
based_on: blocker
study: true
algorithms:
  enatdac:
    state_features: random
    feature_count: 400
    feature_view: [0.15, 0.3, 0.5, 1]
    feature_scale: [1, 1.6, 2.5]
    alpha: {times: [0.3, 0.6]}
    beta: {times: 2}
