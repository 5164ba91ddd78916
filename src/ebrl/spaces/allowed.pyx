"""Which joint actions a mask and the constraints allow, for the policies that enumerate their actions."""

from ebrl.kernels.memory cimport from_array

cimport cython


@cython.final
cdef class AllowedActions:
    def __cinit__(self, interface, Signals signals not None):
        self.memory, self.signals, self.count = Memory(), signals, signals.joint_actions
        if interface.constraints:
            self.under_constraints = self.new_flags()
            from_array(interface.allowed_actions, self.under_constraints, self.count, "B")

    cdef unsigned char* new_flags(self) except NULL:
        return <unsigned char*>self.memory.zeros(self.count, 1)

    cdef const unsigned char* under(self, const unsigned char* legal, unsigned char* flags) noexcept nogil:
        """Returns a flag for each joint action, or NULL if all are allowed. It may use `flags` to hold them."""
        cdef int g, choice, choices, joint, later = 1
        if legal == NULL:
            return self.under_constraints
        flags[0] = True
        legal += self.signals.choices
        for g in range(self.signals.groups - 1, -1, -1):  # `flags` holds the actions of the later groups
            choices = self.signals.group[g].choices
            legal -= choices
            for choice in range(choices - 1, -1, -1):
                for joint in range(later):
                    flags[choice * later + joint] = legal[choice] & flags[joint]
            later *= choices
        if self.under_constraints != NULL:
            for joint in range(self.count):
                flags[joint] &= self.under_constraints[joint]
        return flags
