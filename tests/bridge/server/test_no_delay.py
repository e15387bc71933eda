import asyncio
import socket

from critlog.bridge.server.listening import listen


def test_a_message_does_not_wait_for_the_last_to_be_acknowledged():
    async def accepted_option():
        found = asyncio.get_running_loop().create_future()

        def look(_reader, writer):
            accepted = writer.get_extra_info("socket")
            found.set_result(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
            writer.close()

        listener = listen("127.0.0.1", 0)
        async with await asyncio.start_server(look, sock=listener):
            with socket.create_connection(listener.getsockname()):
                return await found

    assert asyncio.run(accepted_option())
