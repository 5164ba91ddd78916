"""A team steps several runs at once, one in each SIMD lane.

The two works' algorithms are teams: each number in their rules holds one value for each run. A run's weights and all
else that it must remember stay with its agent, which a team takes for a while and then releases. So any run can take
any lane, and hands it on when it ends. Lanes never mix, so a run's bits do not depend on its company.
"""


def team_for(agent):
    """Returns a team that can step this agent, and all others whose settings differ only in real numbers."""
    return agent.algorithm(agent) if isinstance(agent, TeamMember) else Team()


cdef class Team:
    """This base has a single lane, for agents that step themselves."""

    def __cinit__(self):
        self.width = 1

    @classmethod
    def new_agent(cls, interface, settings, seed):
        """Returns the agent of one run. An algorithm names that agent's class as `Member`."""
        return cls.Member(cls, interface, settings, seed)

    cdef void take(self, PyObject** agents, int runs) noexcept nogil:
        """Puts up to `width` agents into the first lanes."""
        cdef int run
        self.runs = runs
        for run in range(runs):
            self.agents[run] = agents[run]

    cdef void release(self) noexcept nogil:
        """Hands each agent the numbers that its lane has held."""

    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil:
        """Chooses the first action of an episode, in each lane whose bit is set in `starting`."""
        return (<Agent>self.agents[0]).start(turns.observation, turns.action)

    cdef void foresee(self, const Turn* turns) noexcept nogil:
        """May be shown the turns of the next `learn`, so as to fetch memory while other teams work."""

    cdef int learn(self, const Turn* turns) except -1 nogil:
        """Learns from each lane's last action, and chooses its next. Returns whether any run has diverged."""
        (<Agent>self.agents[0]).learn(turns.reward, turns.observation, turns.action)
        return (<Agent>self.agents[0]).diverged


cdef class TeamMember(Agent):
    """One run of an `algorithm` that is a team. Outside the training loop, it steps in a team of its own."""

    is_resumable = True

    def __init__(self, algorithm, interface, settings=None):
        super().__init__(interface, settings)
        self.algorithm = algorithm

    cdef int team_up_alone(self) except -1 nogil:
        cdef PyObject* member = <PyObject*>self
        if self.alone is None:
            with gil:
                self.alone = team_for(self)
        self.alone.take(&member, 1)
        return 0

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        cdef Turn turn = Turn(0, observation, action)
        self.team_up_alone()
        self.alone.start(&turn, 1)
        self.alone.release()
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        cdef Turn turn = Turn(reward, observation, action)
        self.team_up_alone()
        self.alone.learn(&turn)
        self.alone.release()
        return 0
