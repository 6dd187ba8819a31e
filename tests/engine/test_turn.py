from converter.engine.chance import Roller
from converter.engine.morale import Confidence, Nerve
from converter.engine.turn import (
    Condition,
    Order,
    combat_move,
    first_side,
    forbidden,
    may_pass,
    reaction_for,
    suppressed,
)
from tests.engine.builders import D6, D8, DEFAULT, played


def allowed(**condition):
    return {order for order in Order if forbidden(order, Condition(**condition)) is None}


def threat(order, **condition):
    check = reaction_for(order, Nerve(D8, 2), Condition(**condition), DEFAULT)
    return check and check.to_beat - 2


def test_what_suppression_forbids():
    few = {Order.OBSERVE, Order.COMMUNICATE, Order.REMOVE_SUPPRESSION}
    assert allowed(suppression=1) == few
    assert allowed(suppression=3, in_cover=True) == {*few, Order.REORGANISE}
    assert allowed() - allowed(suppression=2, sheltered=True) == {Order.LEAVE_SHELTER}
    assert [suppressed(markers, DEFAULT) for markers in range(4)] == [1, 2, 3, 3]


def test_what_panic_and_low_confidence_forbid():
    assert allowed(panicked=True) == {Order.END_PANIC}
    broken = {Order.ADVANCE, Order.CHARGE}
    assert allowed() - allowed(confidence=Confidence.BROKEN, fired_on=True) == broken
    assert allowed() - allowed(confidence=Confidence.BROKEN) == {*broken, Order.FIRE}
    assert Order.FIRE not in allowed(confidence=Confidence.ROUTED, fired_on=True)


def test_the_threat_of_each_reaction_test():
    assert [threat(Order.CHARGE, confidence=each) for each in list(Confidence)[:3]] == [0, 1, 3]
    assert [threat(Order.GO_IN_POSITION, in_cover=each) for each in (True, False)] == [0, 2]
    assert [threat(Order.ADVANCE, confidence=each) for each in list(Confidence)[1:3]] == [None, 2]
    assert threat(Order.REMOVE_SUPPRESSION, suppression=3) == 0


def test_a_combat_move_is_twice_a_roll():
    assert played(combat_move, (5,), D6, DEFAULT) == 10


def test_the_smaller_side_opens_and_may_pass():
    roller = Roller(1)
    assert (first_side(roller, (3, 5)), first_side(roller, (5, 3))) == (0, 1)
    assert {first_side(roller, (4, 4)) for _ in range(20)} == {0, 1}
    assert [may_pass(mine, 3) for mine in (2, 3, 4)] == [True, False, False]
