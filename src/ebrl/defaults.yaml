# The experiments' lengths and winning settings. Written by `make defaults`; the workflow never reads it.
acrobot:
  episodes: 1000
  evaluations: 100
  winners:
    gq: {alpha: 0.48, beta: 0.0002}
    greedy_gq: {alpha: 0.12, beta: 0.0032}
    pgq: {alpha: 0.24, beta: 0.0128}
    pgq_printed: {alpha: 0.24, beta: 0.0128}
    q_max: {alpha: 0.25}
    q_rho: {alpha: 0.56}
baird:
  evaluations: 100
  steps: 500
  winners:
    gq: {alpha: 0.024, beta: 0.048}
    greedy_gq: {alpha: 0.096, beta: 0.192}
    pgq: {alpha: 0.024, beta: 0.024}
    pgq_printed: {alpha: 0.024, beta: 0.024}
    q_max: {alpha: 0.01}
    q_rho: {alpha: 0.01}
blocker:
  evaluations: 10
  lengths:
    eppo: {evaluations: 10, steps: 1000000}
  steps: 400000
  winners:
    enatdac: {alpha: 0.032, beta: 0.002, decay_steps: 100000.0, init_scale: 0.03}
    eppo: {gamma: 0.6, layers: 1, learning_rate: 0.003, trace_decay: 0.0}
    eqnac: {alpha: 0.02, beta: 0.002, decay_steps: 100000.0, init_scale: 0.03}
    esarsa: {beta: 0.032, decay_steps: 100000.0, final_temperature: 0.009, init_scale: 0.45}
    nn: {alpha: 0.04, beta: 0.0012, decay_steps: 100000.0, init_scale: 0.09}
gridworld:
  evaluations: 20
  steps: 40000
  winners:
    enatdac: {alpha: 0.24, beta: 0.002, decay_steps: 10000.0, init_scale: 0.09}
    eqnac: {alpha: 0.16, beta: 0.0012, decay_steps: 10000.0, init_scale: 0.09}
    esarsa: {beta: 0.06, decay_steps: null, final_temperature: 0.2, init_scale: 0.9}
    nn: {alpha: 0.06, beta: 0.004, decay_steps: 10000.0, init_scale: 0.27}
mountain_car:
  episodes: 500
  evaluations: 100
  winners:
    gq: {alpha: 0.48, beta: 0.00024}
    greedy_gq: {alpha: 0.48, beta: 0.00096}
    pgq: {alpha: 0.48, beta: 0.00024}
    pgq_printed: {alpha: 0.48, beta: 0.00384}
    q_max: {alpha: 0.56}
    q_rho: {alpha: 0.63}
octopus:
  evaluations: 10
  lengths:
    eppo: {evaluations: 10, steps: 150000}
  steps: 150000
  winners:
    enatdac: {alpha: 0.0018, beta: 7.5e-05, decay_steps: null, init_scale: 0.04}
    eppo: {gamma: 0.95, layers: 1}
    eqnac: {alpha: 0.0012, beta: 7e-05, decay_steps: null, init_scale: 0.0015}
    esarsa: {beta: 5e-05, decay_steps: 150000.0, final_temperature: 0.2, init_scale: 0.16}
    nn: {alpha: 0.0036, beta: 0.00018, decay_steps: null, init_scale: 0.04}
stochastic_1:
  evaluations: 10
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.08, beta: 0.0024, decay_steps: 5000.0, init_scale: 0.09}
    eppo: {barrier: 0.02, layers: 1, learning_rate: 0.04, trace_decay: 0.0}
    eqnac: {alpha: 0.08, beta: 0.0024, decay_steps: 5000.0, init_scale: 0.27}
    esarsa: {anneal_steps: 20000, beta: 0.024, decay_steps: 2000.0, final_temperature: 0.2, init_scale: 0.015}
    nn: {alpha: 0.03, beta: 0.004, decay_steps: 1250.0, init_scale: 0.03}
stochastic_2:
  evaluations: 10
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.04, beta: 0.0032, decay_steps: 5000.0, init_scale: 0.12}
    eppo: {barrier: 0.4, layers: 1, learning_rate: 0.04, trace_decay: 0.0}
    eqnac: {alpha: 0.03, beta: 0.0028, decay_steps: 20000.0, init_scale: 0.09}
    esarsa: {anneal_steps: 20000, beta: 0.06, decay_steps: 4000.0, final_temperature: 0.4, init_scale: 0.9}
    nn: {alpha: 0.005, beta: 0.004, decay_steps: 5000.0, init_scale: 0.09}
stochastic_3:
  evaluations: 10
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.025, beta: 0.002, decay_steps: null, init_scale: 0.03}
    eppo: {barrier: 0.004, layers: 1, learning_rate: 0.02, trace_decay: 0.0}
    eqnac: {alpha: 0.02, beta: 0.008, decay_steps: 5000.0, init_scale: 0.06}
    esarsa: {anneal_steps: 20000, beta: 0.08, decay_steps: 2000.0, final_temperature: 0.08, init_scale: 1.8}
    nn: {alpha: 0.01, beta: 0.016, decay_steps: 5000.0, init_scale: 0.01}
