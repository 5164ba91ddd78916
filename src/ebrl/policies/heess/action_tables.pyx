"""Lays out the tables in which exact sampling weighs every joint action."""

from ebrl.kernels.memory cimport padded


cdef Part new_part(Memory memory, Signals signals, int first, int last, int count) except *:
    cdef int g, action, rest, choice, unit, room = padded(count)
    cdef int* units = memory.ints(room * (last - first))
    cdef int* bits = memory.ints(room)
    cdef const Group* group
    for action in range(room):
        rest = min(action, count - 1)
        for g in range(last - 1, first - 1, -1):
            group = &signals.group[g]
            choice, rest = rest % group.choices, rest // group.choices
            unit = (group.first_unit if choice else signals.units) if group.binary else group.first_unit + choice
            units[(g - first) * room + action] = unit
            if group.binary and g < BLOCK:
                bits[action] |= choice << g
    return Part(first, last - first, count, room, False, units, bits)


cdef Split new_split(Memory memory, Signals signals) except *:
    cdef int i, head_groups = 0, heads = 1, joint_actions = signals.joint_actions
    while head_groups < signals.groups and (heads < BLOCK or <long long>heads * heads < joint_actions):
        heads *= signals.group[head_groups].choices
        head_groups += 1
    cdef Part head = new_part(memory, signals, 0, head_groups, heads)
    cdef Part tail = new_part(memory, signals, head_groups, signals.groups, joint_actions // heads)
    cdef float* padding = memory.floats(head.room)
    for i in range(head.count, head.room):
        padding[i] = -1e37
    is_three_of_four = [signals.group[i].choices for i in range(signals.groups)] == [4, 4, 4]
    return Split(head, tail, tail.count * head.room // BLOCK, signals.units, is_three_of_four, signals.group, padding)


cdef Tables new_tables(Memory memory, const Split* split) except *:
    cdef Tables tables
    cdef int i, size = split.rows * BLOCK
    tables.head_logits, tables.tail_logits = memory.floats(split.head.room), memory.floats(split.tail.room)
    tables.odds = memory.floats((split.units + 1) * BLOCK)
    for i in range(BLOCK):
        tables.odds[split.units * BLOCK + i] = 1
    tables.head_fields = memory.floats(split.head.room * FEW)
    tables.tail_fields = memory.floats(split.tail.room * BLOCK)
    tables.logits, tables.weights, tables.column_sums = memory.floats(size), memory.floats(size), memory.floats(size)
    tables.before_column = memory.floats(BLOCK)
    tables.total, tables.temperature, tables.allowed = 0, 1, NULL
    return tables
