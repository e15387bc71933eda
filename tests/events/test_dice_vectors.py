from itertools import islice

from critlog.events.dice import commitment, faces_from

SECRET = bytes(range(32))
NONCE = b"\xaa" * 16


def faces(nonce, sides, how_many):
    return list(islice(faces_from(SECRET, nonce, sides), how_many))


def test_the_commitment_vector():
    assert (commitment(SECRET)[:8], commitment(SECRET)[-8:]) == ("630dcd29", "1bd710dd")


def test_the_d100_vector_runs_on_into_a_second_block():
    assert faces(NONCE, 100, 6) == [23, 86, 22, 19, 12, 7]
    assert faces(NONCE, 100, 40)[-1] == 75


def test_the_d10_vector():
    assert faces(NONCE, 10, 5) == [1, 3, 6, 2, 9]


def test_the_house_vector():
    assert faces(b"", 100, 4) == [77, 58, 3, 53]
