"""The state explorer, on a queue of two words whose specification runs beside it."""

import pytest

from gemel_formal.engine.logic.bits import constant
from gemel_formal.engine.netlist.explore import MAX_STATES, STATE, Explorer, State, Step, Violation
from gemel_formal.engine.verdicts import NotProved, Refuted

WIDTH, LOW, HIGH = 32, (0,), (1,)


class Queue:
    """It keeps its words inverted. The state is those, and then the words as they came."""

    widths = {"data": WIDTH, "push": 1, "pop": 1}  # noqa: RUF012
    draining = {"push": LOW, "pop": HIGH}  # noqa: RUF012

    def __init__(self, bug):
        self.explorer, self.bug = Explorer(), bug

    def power_on(self):
        return State(self.explorer.variables(4 * WIDTH, STATE), (0, 0))

    def moves(self, state):
        return [{"push": push, "pop": pop} for push in (HIGH, LOW) for pop in (HIGH, LOW)]

    def can_wait(self, move):
        return False

    def step(self, state, inputs):
        logic, (count, waited), data = self.explorer.logic, state.phase, inputs["data"]
        old, new, right_old, right_new = (state.bits[i * WIDTH :][:WIDTH] for i in range(4))
        waited = min(waited + 1, self.bug.get("counts to", 5)) if count else 0
        if inputs["pop"] == HIGH and count:
            output = tuple(bit ^ 1 for bit in old)
            if "wrong for" in self.bug:
                output = (
                    logic.xor(output[0], logic.equal(old, self.bug["wrong for"])),
                    *output[1:],
                )
            if not self.explorer.owe(output, right_old):
                raise Violation("the output is wrong")
            old, right_old, count, waited = new, right_new, count - 1, 0
        if waited == self.bug.get("forgets after"):
            old = new
        pushes = inputs["push"] == HIGH and count < 2
        if pushes or (inputs["push"] == HIGH and "overwrites" in self.bug):
            new = tuple(bit ^ 1 for bit in data)
        if pushes:
            right_new, count = data, count + 1
            old, right_old = (new, data) if count == 1 else (old, right_old)
        if "listens" in self.bug and count == 1 and not pushes:
            old = tuple(bit ^ 1 for bit in data)
        after = State(old + new + right_old + right_new, (count, waited))
        return Step(after, generalise=True, at_rest=not count)


class PlainQueue(Queue):
    """The explorer remembers only equalities, so this one's words are kept as they came."""

    def step(self, state, inputs):
        def inverted(bits):
            return tuple(bit ^ 1 for bit in bits[: 2 * WIDTH]) + bits[2 * WIDTH :]

        step = super().step(State(inverted(state.bits), state.phase), inputs)
        return Step(State(inverted(step.state.bits), step.state.phase), True, step.at_rest)


def prove(machine, folder):
    return machine.explorer.prove(machine, folder)


def test_a_right_machine_is_proved(tmp_path):
    assert "states: identical terms" in prove(PlainQueue({}), tmp_path)


@pytest.mark.parametrize(
    "bug",
    [
        {"overwrites": True},
        {"forgets after": 4},
        {"listens": True},  # the same symbols serve each cycle's input, which must not hide this
        {"wrong for": constant(0x5EED1E55, WIDTH)},
    ],
    ids=lambda bug: next(iter(bug)),
)
def test_a_wrong_one_is_refuted(tmp_path, bug):
    with pytest.raises(Refuted):
        prove(PlainQueue(bug), tmp_path)


def test_a_fault_that_generalising_invents_is_no_refutation(tmp_path):
    with pytest.raises(NotProved, match="no invariant"):
        prove(Queue({}), tmp_path)


def test_too_many_states_are_no_proof(tmp_path):
    with pytest.raises(NotProved, match="no invariant"):
        prove(PlainQueue({"counts to": 2 * MAX_STATES}), tmp_path)
