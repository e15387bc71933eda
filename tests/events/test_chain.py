from critlog.events.chain import GENESIS, digest, link


def test_the_published_vector():
    first = link(GENESIS, digest(b"\xbb" * 16, b"{}")).hex()
    assert (first[:8], first[-8:]) == ("fc885a5d", "46c4a769")
