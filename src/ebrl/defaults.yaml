# The published run's lengths and winning settings. Written by `make defaults`; the workflow never reads it.
acrobot:
  episodes: 1000
  evaluations: 100
  winners:
    gq: {alpha: 0.48, beta: 0.0008}
    greedy_gq: {alpha: 0.06, beta: 0.0032}
    pgq: {alpha: 0.24, beta: 0.0128}
    pgq_printed: {alpha: 0.24, beta: 0.0128}
    q_max: {alpha: 0.63}
    q_rho: {alpha: 0.22}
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
    enatdac: {alpha: 0.024, beta: 0.004, decay_steps: 100000.0, init_scale: 0.01}
    eppo: {gamma: 0.6, layers: 1, learning_rate: 0.005, trace_decay: 0.0}
    eqnac: {alpha: 0.008, beta: 0.0016, decay_steps: 400000.0, init_scale: 0.09}
    esarsa: {beta: 0.032, decay_steps: 400000.0, final_temperature: 0.024, init_scale: 0.9}
    nn: {alpha: 0.04, beta: 0.0016, decay_steps: 100000.0, init_scale: 0.021}
gridworld:
  evaluations: 20
  steps: 40000
  winners:
    enatdac: {alpha: 0.12, beta: 0.0032, decay_steps: null, init_scale: 0.18}
    eqnac: {alpha: 0.16, beta: 0.002, decay_steps: 10000.0, init_scale: 0.18}
    esarsa: {beta: 0.1, decay_steps: null, final_temperature: 0.24, init_scale: 0.3}
    nn: {alpha: 0.1, beta: 0.004, decay_steps: 10000.0, init_scale: 0.06}
mountain_car:
  episodes: 500
  evaluations: 100
  winners:
    gq: {alpha: 0.48, beta: 0.00096}
    greedy_gq: {alpha: 0.48, beta: 0.00024}
    pgq: {alpha: 0.48, beta: 0.00384}
    pgq_printed: {alpha: 0.48, beta: 0.00096}
    q_max: {alpha: 0.71}
    q_rho: {alpha: 0.71}
octopus:
  evaluations: 10
  lengths:
    eppo: {evaluations: 10, steps: 150000}
  steps: 150000
  winners:
    enatdac: {alpha: 0.0025, beta: 0.00019, decay_steps: 300000.0, init_scale: 0.27}
    eppo: {gamma: 0.9, layers: 1}
    eqnac: {alpha: 0.00085, beta: 5.6e-05, decay_steps: null, init_scale: 0.009}
    esarsa: {beta: 4.2e-05, decay_steps: 300000.0, final_temperature: 0.175, init_scale: 0.09}
    nn: {alpha: 0.0025, beta: 0.00015, decay_steps: null, init_scale: 0.108}
stochastic_1:
  evaluations: 20
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.08, beta: 0.0024, decay_steps: 5000.0, init_scale: 0.03}
    eppo: {barrier: 0.1, layers: 1, learning_rate: 0.02, trace_decay: 0.0}
    eqnac: {alpha: 0.08, beta: 0.0024, decay_steps: 5000.0, init_scale: 0.27}
    esarsa: {anneal_steps: 20000, beta: 0.024, decay_steps: 2000.0, final_temperature: 0.2, init_scale: 0.00167}
    nn: {alpha: 0.06, beta: 0.004, decay_steps: 1250.0, init_scale: 0.27}
stochastic_2:
  evaluations: 20
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.08, beta: 0.0008, decay_steps: 20000.0, init_scale: 0.36}
    eppo: {barrier: 0.02, layers: 1, learning_rate: 0.04, trace_decay: 0.0}
    eqnac: {alpha: 0.06, beta: 0.0056, decay_steps: 20000.0, init_scale: 0.03}
    esarsa: {anneal_steps: 20000, beta: 0.06, decay_steps: 4000.0, final_temperature: 0.4, init_scale: 0.9}
    nn: {alpha: 0.005, beta: 0.004, decay_steps: 5000.0, init_scale: 0.09}
stochastic_3:
  evaluations: 20
  lengths:
    eppo: {evaluations: 20, steps: 20000}
  steps: 20000
  winners:
    enatdac: {alpha: 0.04, beta: 0.0012, decay_steps: null, init_scale: 0.07}
    eppo: {barrier: 0.4, layers: 1, learning_rate: 0.02, trace_decay: 0.0}
    eqnac: {alpha: 0.12, beta: 0.002, decay_steps: 20000.0, init_scale: 0.15}
    esarsa: {anneal_steps: 20000, beta: 0.028, decay_steps: 8000.0, final_temperature: 0.16, init_scale: 0.7}
    nn: {alpha: 0.03, beta: 0.0032, decay_steps: 5000.0, init_scale: 0.0167}
