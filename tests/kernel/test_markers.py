from simkit.kernel import Markers, fresh, leader, marker_rank, put_marker


def test_the_higher_space_is_ahead_and_then_the_earlier_arrival():
    markers = fresh(Markers)
    for seat in (2, 1, 0):
        put_marker(markers, seat, 0)
    for seat, space, ranks in [(0, 3, [1, 3, 2]), (1, 3, [1, 2, 3]), (2, 4, [2, 3, 1])]:
        put_marker(markers, seat, space)
        assert [marker_rank(markers, 3, one) for one in range(3)] == ranks
        assert leader(markers, 3) == ranks.index(1)


def test_a_marker_put_back_on_its_space_goes_behind_the_others_there():
    markers = fresh(Markers)
    for seat in (0, 1, 0):
        put_marker(markers, seat, 5)
    assert leader(markers, 2) == 1
