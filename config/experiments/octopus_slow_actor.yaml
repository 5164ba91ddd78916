# Does ENATDAC turn one way less often if its actor commits more slowly?
based_on: octopus
study: true
algorithms:
  enatdac: {beta: {times: 0.25}}
