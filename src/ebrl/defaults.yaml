# The published run's lengths and winning settings. Written by `make defaults`; the workflow never reads it.
acrobot:
  episodes: 1000
  evaluations: 100
  winners:
    gq: {alpha: 0.4, beta: 0.0}
    greedy_gq: {alpha: 0.05, beta: 0.001}
    pgq: {alpha: 0.2, beta: 0.005}
    pgq_printed: {alpha: 0.2, beta: 0.005}
    q_max: {alpha: 0.175}
    q_rho: {alpha: 0.4}
baird:
  evaluations: 100
  steps: 500
  winners:
    gq: {alpha: 0.4, beta: 0.2}
    greedy_gq: {alpha: 0.2, beta: 0.2}
    pgq: {alpha: 0.6, beta: 0.1}
    pgq_printed: {alpha: 0.6, beta: 0.1}
    q_max: {alpha: 1.0}
    q_rho: {alpha: 1.0}
blocker:
  evaluations: 10
  steps: 400000
  winners:
    enatdac: {alpha: 0.04, beta: 0.001, decay_steps: 200000.0, init_scale: 0.01}
    eqnac: {alpha: 0.012, beta: 0.002, decay_steps: null, init_scale: 0.1}
    esarsa: {beta: 0.016, decay_steps: null, final_temperature: 0.04, init_scale: 0.4}
    nn: {alpha: 0.04, beta: 0.001, decay_steps: 200000.0, init_scale: 0.01}
gridworld:
  evaluations: 20
  steps: 40000
  winners:
    enatdac: {alpha: 0.12, beta: 0.0032, decay_steps: null, init_scale: 0.1}
    eqnac: {alpha: 0.12, beta: 0.0008, decay_steps: null, init_scale: 0.03}
    esarsa: {beta: 0.09, decay_steps: null, final_temperature: 0.1, init_scale: 0.3}
    nn: {alpha: 0.06, beta: 0.0032, decay_steps: 10000.0, init_scale: 0.1}
mountain_car:
  episodes: 500
  evaluations: 100
  winners:
    gq: {alpha: 0.6, beta: 0.001}
    greedy_gq: {alpha: 0.6, beta: 0.001}
    pgq: {alpha: 0.6, beta: 0.0001}
    pgq_printed: {alpha: 0.6, beta: 0.005}
    q_max: {alpha: 0.7}
    q_rho: {alpha: 0.65}
octopus:
  evaluations: 20
  steps: 300000
  winners:
    enatdac: {alpha: 0.0025, beta: 0.0015, decay_steps: 100000.0, init_scale: 0.1}
    eqnac: {alpha: 0.001, beta: 0.0001, decay_steps: 100000.0, init_scale: 0.01}
    esarsa: {beta: 3.5e-05, decay_steps: null, final_temperature: 0.08, init_scale: 0.1}
    nn: {alpha: 0.0025, beta: 0.00015, decay_steps: null, init_scale: 0.1}
stochastic_1:
  evaluations: 20
  steps: 20000
  winners:
    enatdac: {alpha: 0.04, beta: 0.0007, decay_steps: 10000.0, init_scale: 0.1}
    eqnac: {alpha: 0.08, beta: 0.0007, decay_steps: 10000.0, init_scale: 0.03}
    esarsa: {anneal_steps: 20000, beta: 0.015, decay_steps: 4000.0, final_temperature: 0.35, init_scale: 0.002}
    nn: {alpha: 0.16, beta: 0.0014, decay_steps: 10000.0, init_scale: 0.1}
stochastic_2:
  evaluations: 20
  steps: 20000
  winners:
    enatdac: {alpha: 0.08, beta: 0.0014, decay_steps: 10000.0, init_scale: 0.1}
    eqnac: {alpha: 0.04, beta: 0.0014, decay_steps: 10000.0, init_scale: 0.1}
    esarsa: {anneal_steps: 20000, beta: 0.1, decay_steps: 1500.0, final_temperature: 0.35, init_scale: 1.0}
    nn: {alpha: 0.02, beta: 0.0014, decay_steps: 10000.0, init_scale: 0.1}
stochastic_3:
  evaluations: 20
  steps: 20000
  winners:
    enatdac: {alpha: 0.05, beta: 0.0015, decay_steps: null, init_scale: 0.15}
    eqnac: {alpha: 0.08, beta: 0.0009, decay_steps: null, init_scale: 0.15}
    esarsa: {anneal_steps: 20000, beta: 0.015, decay_steps: 4000.0, final_temperature: 0.02, init_scale: 2.0}
    nn: {alpha: 0.13, beta: 0.003, decay_steps: 10000.0, init_scale: 0.15}
